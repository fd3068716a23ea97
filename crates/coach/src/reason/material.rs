//! Material that a side wins in one line and not in the other.

use std::cmp::Reverse;

use yomisuji_board::{Color, MoveList, PieceKind, Position, Promotions};

use super::replay::{HORIZON, MARGIN, Replay, Step};
use super::{Trade, tactic};

/// The least gain that is worth a sentence: a pawn is one, and a gold for a silver is not.
const LEAST_GAIN: i32 = PieceKind::Pawn.value();
/// A smaller gain than this, or one of pawns alone, must be settled within so many plies.
const SOLID_GAIN: i32 = 200;
const SLIGHT_PLIES: usize = 7;
/// The percentage that each ply takes from a gain when two are compared, so that the shorter proof is preferred.
const PLY_COST: i32 = 5;
/// How many captures in a row the quiescence search tries.
const QUIESCENCE_DEPTH: u32 = 4;

/// Material that is won for good.
pub(super) struct Haul {
    pub(super) trade: Trade,
    /// The capture of the trade's first piece.
    pub(super) capture: Step,
    pub(super) key: usize,
    /// The number of moves after which the exchange is settled.
    pub(super) plies: usize,
    /// How much more the side has than in the other line, less the cost of the plies.
    pub(super) worth: i32,
}

/// One side's captures in a line, against the other's.
#[derive(Clone, Copy)]
pub(super) struct Ledger<'a> {
    pub(super) line: &'a Replay,
    pub(super) side: Color,
    /// The number of moves at the start that are not counted.
    pub(super) skip: usize,
}

impl Ledger<'_> {
    /// What the side wins in this line and not in `other`.
    pub(super) fn haul(self, other: &Replay) -> Option<Haul> {
        let other = Ledger { line: other, ..self };
        let ends = 1..=self.line.steps.len().min(HORIZON);
        ends.filter_map(|plies| self.haul_at(plies, other)).min_by_key(|haul| Reverse(haul.worth))
    }

    fn haul_at(self, plies: usize, other: Ledger) -> Option<Haul> {
        let gain = self.balance(plies);
        if gain < LEAST_GAIN || !self.line.is_at_rest(plies) || gain - self.settled(plies) >= LEAST_GAIN {
            return None;
        }
        let later = self.line.rest_from(plies + MARGIN).unwrap_or(self.line.steps.len());
        let other_end = other.line.rest_from(plies + MARGIN).unwrap_or(other.line.steps.len());
        let lasting = gain.min(self.settled(plies)).min(self.settled(later));
        let lead = lasting - other.settled(other_end).max(0);
        let (taken, given) = self.net(plies);
        let capture = *taken.first()?;
        let is_slight = lead < SOLID_GAIN || value(&capture) == PieceKind::Pawn.value();
        let is_same = |step: &Step| (step.mv.to(), step.captured) == (capture.mv.to(), capture.captured);
        let is_shared = other.captures(self.side, other_end).iter().any(is_same)
            || other.net(other_end).0.iter().any(|step| value(step) == value(&capture));
        // If much is soon won back, the pieces so far are only half of the story.
        let is_partial = gain - lasting >= SOLID_GAIN;
        if lead < LEAST_GAIN || is_partial || is_shared || is_slight && plies > SLIGHT_PLIES {
            return None;
        }
        let kinds = |steps: Vec<Step>| Vec::from_iter(steps.iter().filter_map(|step| step.captured));
        let (taken, given) = (kinds(taken), kinds(given));
        let (tactic, key) = tactic::find(self.line, &capture, &given);
        let key =
            key.or_else(|| self.line.steps[..plies].iter().rposition(|step| step.captured.is_some()))?;
        let worth = lead * (100 - PLY_COST * plies as i32) / 100;
        let worth = if is_slight { worth * 2 / 3 } else { worth };
        Some(Haul { trade: Trade { taken, given, tactic }, capture, key, plies, worth })
    }

    fn captures(self, side: Color, plies: usize) -> Vec<Step> {
        let counts = |step: &&Step| step.index >= self.skip && step.captured.is_some();
        self.line.steps_of(side, plies).filter(counts).copied().collect()
    }

    fn balance(self, plies: usize) -> i32 {
        let total = |side| self.captures(side, plies).iter().map(value).sum::<i32>();
        total(self.side) - total(!self.side)
    }

    /// The balance once the side to move has taken what it can.
    fn settled(self, plies: usize) -> i32 {
        let mut position = self.line.at(plies).clone();
        let sign = if position.side_to_move() == self.side { 1 } else { -1 };
        self.balance(plies) + sign * quiescence(&mut position, QUIESCENCE_DEPTH)
    }

    /// The side's captures and its opponent's, the most valuable first. A piece cancels the nearest capture of its kind
    /// by the other side.
    fn net(self, plies: usize) -> (Vec<Step>, Vec<Step>) {
        let (mut taken, mut given) = (self.captures(self.side, plies), self.captures(!self.side, plies));
        given.retain(|loss| {
            let alike = (0..taken.len()).filter(|&index| value(&taken[index]) == value(loss));
            let nearest = alike.min_by_key(|&index| taken[index].index.abs_diff(loss.index));
            nearest.map(|index| taken.remove(index)).is_none()
        });
        taken.sort_by_key(|step| Reverse(value(step)));
        given.sort_by_key(|step| Reverse(value(step)));
        (taken, given)
    }
}

/// What a step takes, as a piece in hand. Promotion is not counted, since players count pieces (駒の損得).
fn value(step: &Step) -> i32 {
    step.captured.map_or(0, |kind| kind.unpromoted().value())
}

/// Quiescence search by material alone: what the side to move can win by captures.
fn quiescence(position: &mut Position, depth: u32) -> i32 {
    if depth == 0 {
        return 0;
    }
    let (mut moves, mut best) = (MoveList::new(), 0);
    position.generate_all(&mut moves, Promotions::Sensible);
    for mv in moves {
        let Some(victim) = position.piece_at(mv.to()) else { continue };
        let prize = victim.kind().unpromoted().value();
        if prize > best && position.see_ge(mv, 0) {
            position.make(mv);
            best = best.max(prize - quiescence(position, depth - 1));
            position.unmake();
        }
    }
    best
}
