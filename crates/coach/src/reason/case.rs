//! Comparing the refutation of a move with the better line, and choosing what to say.

use std::cmp::Reverse;

use yomisuji_board::{Color, Move, PieceKind, Position};

use super::inroad::{self, Inroad};
use super::material::Ledger;
use super::replay::{HORIZON, MARGIN, Replay};
use super::{Fact, Mate, Reason, Tactic, king};

/// What each fact is taken to be worth, beside the centipawns of material, when the weightiest is chosen.
const THREAT_WORTH: i32 = 700;
const CASTLE_WORTH: i32 = 100;
const HUNT_WORTH: i32 = 60;
/// The greater the loss, the likelier that the king is its cause: each point adds this to a broken castle or a hunt.
const KING_WORTH_PER_POINT: f64 = 5.0;
/// Each inroad, its worth, and the plies within which it must come.
const INROADS: [(Inroad, i32, usize); 6] = [
    (inroad::promotion, 160, 6),
    (inroad::drop_in_camp, 100, 4),
    (inroad::tempo, 90, 4),
    (inroad::swap, 85, 3),
    (inroad::rook, 84, 4),
    (inroad::pawn_break, 70, 3),
];
const INROAD_PLY_COST: i32 = 10;
/// A fact explains a loss only if it is worth this much for each point.
const LEAST_WORTH_PER_POINT: f64 = 2.0;
/// A second reason is given only if it is worth this much, and half as much as the first.
const SECOND_WORTH: i32 = 150;
/// What the opponent gets is told before an equal gain that the player missed.
const REFUTATION_BONUS: i32 = 30;
/// A move that gives up more than a pawn's [capture value](PieceKind::capture_value) is a sacrifice.
const SACRIFICE: i32 = -2 * PieceKind::Pawn.capture_value();

/// A line from the position before a move, with what a search and a mate solver know of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course<'a> {
    /// The moves. Any from an illegal one on are ignored.
    pub moves: &'a [Move],
    /// The side that wins by force, if one does. The line then runs to the end of the game.
    pub winner: Option<Color>,
    /// The indices of its moves that threaten mate (詰めろ). Only the first [`Course::THREAT_PLIES`] matter.
    pub threats: &'a [usize],
}

impl Course<'_> {
    /// How many of a line's moves should be tested for a threat of mate.
    pub const THREAT_PLIES: usize = 6;
}

/// A bad move, and the lines by which it was judged.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// The position before the move.
    pub position: &'a Position,
    /// The move, and then its refutation.
    pub played: Course<'a>,
    /// The better move, and what follows it.
    pub better: Course<'a>,
    /// The points of winning chance that the move loses. A slight fact is no reason for a great loss.
    pub loss: f64,
    /// Whether the opponent threatened mate before the move.
    pub was_threatened: bool,
}

/// One side's view of the two lines: the line in which it does well, and the other.
struct View<'a> {
    side: Color,
    is_missed: bool,
    loss: f64,
    course: Course<'a>,
    other_course: Course<'a>,
    line: &'a Replay,
    other: &'a Replay,
}

impl Case<'_> {
    /// One or two reasons, the weightier first: what the opponent gets, and what the better move would have got.
    /// Each names only what the other line lacks. If there is nothing, the one reason is [`Fact::Positional`].
    pub fn reasons(&self) -> Vec<Reason> {
        let Case { position, played, better, loss, .. } = *self;
        let [refutation, advice] = [played, better].map(|course| Replay::new(position, course.moves));
        let player = position.side_to_move();
        let view = |side, course, other_course, line, other| View {
            side,
            is_missed: side == player,
            loss,
            course,
            other_course,
            line,
            other,
        };
        let views = [
            view(!player, played, better, &refutation, &advice),
            view(player, better, played, &advice, &refutation),
        ];
        // Beside a mate, nothing else is to the point.
        let mates =
            Vec::from_iter(views.iter().rev().filter_map(|view| view.forced_win(self.was_threatened)));
        if !mates.is_empty() {
            return mates;
        }
        let mut found = Vec::from_iter(views.iter().filter_map(View::weightiest));
        found.sort_by_key(|(worth, reason)| {
            Reverse(worth + if reason.is_missed { 0 } else { REFUTATION_BONUS })
        });
        let Some(&(first, _)) = found.first() else {
            return vec![views[0].reason(Fact::Positional, 0, MARGIN)];
        };
        let matters = |&(worth, _): &(i32, Reason)| worth >= SECOND_WORTH && 2 * worth >= first;
        found.truncate(if found.last().is_some_and(matters) { 2 } else { 1 });
        found.into_iter().map(|(_, reason)| reason).collect()
    }
}

impl View<'_> {
    fn forced_win(&self, was_threatened: bool) -> Option<Reason> {
        let (plies, end) = (self.line.steps.len(), self.line.positions.last()?);
        let fact = match self.line.steps_of(self.side, plies).all(|step| step.is_check) {
            _ if self.course.winner != Some(self.side) => return None,
            _ if !end.is_checkmate() => Fact::WinByRule,
            true if was_threatened && !self.is_missed => Fact::Mate(Mate::Threatened),
            true => Fact::Mate(Mate::ByChecks),
            false => Fact::Mate(Mate::Forced),
        };
        Some(self.reason(fact, self.line.first_of(self.side), plies))
    }

    fn weightiest(&self) -> Option<(i32, Reason)> {
        let found = [self.material(), self.threat(), self.castle(), self.hunt()];
        let inroads = INROADS.iter().map(|inroad| self.inroad(inroad));
        let weightiest = found.into_iter().chain(inroads).flatten().min_by_key(|&(worth, _)| Reverse(worth));
        weightiest.filter(|&(worth, _)| f64::from(worth) >= LEAST_WORTH_PER_POINT * self.loss)
    }

    fn material(&self) -> Option<(i32, Reason)> {
        let taken_first =
            |line: &Replay| line.steps.first().and_then(|step| Some((step.captured?, step.mv.to())));
        // A capture that is taken back is half of an exchange, and cannot be left out of it.
        let takes_alike = taken_first(self.line).is_some()
            && taken_first(self.line) == taken_first(self.other)
            && !self.line.is_answered_by_capture(&self.line.steps[0]);
        let haul = |skip| Ledger { line: self.line, side: self.side, skip }.haul(self.other);
        let (haul, fact): (_, fn(_) -> _) = match haul(0) {
            // Both lines win that first piece, so it is not what the better move would have won.
            _ if takes_alike && self.is_missed => (haul(1)?, Fact::Material),
            None if takes_alike => (haul(1)?, Fact::WrongCapture),
            Some(haul)
                if !self.is_missed
                    && matches!(haul.trade.tactic, Tactic::Exchange | Tactic::Capture)
                    && king::attack_fails(self.line, &haul) =>
            {
                (haul, Fact::AttackFails)
            }
            haul => (haul?, Fact::Material),
        };
        Some((haul.worth, self.reason(fact(haul.trade), haul.key, haul.plies)))
    }

    fn threat(&self) -> Option<(i32, Reason)> {
        let first_in = |line: &Replay, course: Course| {
            let mut steps = line.steps_of(self.side, Course::THREAT_PLIES);
            steps
                .find(|step| {
                    course.threats.contains(&step.index)
                        && !line.at(step.index).in_check()
                        && !line.is_answered_by_capture(step)
                })
                .map(|step| step.index)
        };
        let key =
            first_in(self.line, self.course).filter(|_| first_in(self.other, self.other_course).is_none())?;
        Some((THREAT_WORTH - 50 * key as i32, self.reason(Fact::Threat, key, key + 1)))
    }

    fn castle(&self) -> Option<(i32, Reason)> {
        let (step, plies) = king::broken_castle(self.line, self.other, self.side)?;
        Some((self.king_worth(CASTLE_WORTH), self.reason(Fact::Castle(step.captured?), step.index, plies)))
    }

    fn hunt(&self) -> Option<(i32, Reason)> {
        let (step, plies) = king::hunt(self.line, self.other, self.side)?;
        Some((self.king_worth(HUNT_WORTH), self.reason(Fact::KingHunt, step.index, plies)))
    }

    fn king_worth(&self, worth: i32) -> i32 {
        worth + (KING_WORTH_PER_POINT * self.loss) as i32
    }

    fn inroad(&self, &(inroad, worth, plies): &(Inroad, i32, usize)) -> Option<(i32, Reason)> {
        let (step, fact) = inroad::find(inroad, [self.line, self.other], self.side, plies)?;
        Some((worth - INROAD_PLY_COST * step.index as i32, self.reason(fact, step.index, step.index + 2)))
    }

    fn reason(&self, fact: Fact, key: usize, plies: usize) -> Reason {
        Reason { fact, is_missed: self.is_missed, pv: self.line.moves(plies), key }
    }
}

/// Whether a player could easily overlook a legal move: it is a sacrifice, or a quiet answer to a threat of mate. If
/// it is also the only good move, it deserves [`Reason::only_move`].
pub fn is_hard_to_find(position: &Position, mv: Move, was_threatened: bool) -> bool {
    let is_quiet = position.piece_at(mv.to()).is_none() && !position.gives_check(mv);
    !position.in_check() && (is_sacrifice(position, mv) || was_threatened && is_quiet)
}

fn is_sacrifice(position: &Position, mv: Move) -> bool {
    !position.see_ge(mv, SACRIFICE)
}

impl Reason {
    /// Praise for the first of `moves`, which [is hard to find](is_hard_to_find) and far better than any other.
    pub fn only_move(position: &Position, moves: &[Move]) -> Reason {
        let fact =
            Fact::OnlyMove { is_sacrifice: moves.first().is_some_and(|&mv| is_sacrifice(position, mv)) };
        Reason { fact, is_missed: false, pv: Replay::new(position, moves).moves(HORIZON - 1), key: 0 }
    }
}
