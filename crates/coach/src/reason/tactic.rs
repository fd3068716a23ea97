//! The tactic by which a piece is won: a fork, a pin, a skewer or a trap.

use yomisuji_board::{Bitboard, Piece, PieceKind, Position, Square, attacks, between};

use super::replay::{Replay, Step};
use super::{Fork, Tactic};

/// A sentence spells out the moves up to the tactic, so that must come within this many plies.
const LATEST: usize = 6;

/// How the piece that `capture` takes is won, and the index of the move that does it, if one move does. `given` is what it costs.
pub(super) fn find(line: &Replay, capture: &Step, given: &[PieceKind]) -> (Tactic, Option<usize>) {
    let first = &line.steps[line.first_of(capture.side)];
    let is_free = line.at(capture.index + 1).attackers(!capture.side, capture.mv.to()).is_empty();
    if capture.index == first.index && is_free && given.iter().all(|&kind| kind == PieceKind::Pawn) {
        return (Tactic::Hanging, Some(first.index));
    }
    let named = line.steps_of(capture.side, capture.index.min(LATEST)).find_map(|step| {
        let victim = line.victim_square(capture, step.index + 1)?;
        let blow = Blow { position: line.at(step.index + 1), step, victim };
        let is_carried_out = capture.mv.from() == Some(step.mv.to());
        let by_its_piece = is_carried_out.then(|| blow.fork().or_else(|| blow.skewer())).flatten();
        let is_soon = capture.index <= step.index + 4 && !line.is_answered_by_capture(step);
        let tactic = by_its_piece.or_else(|| blow.pin()).or_else(|| blow.trap()).filter(|_| is_soon)?;
        Some((tactic, Some(step.index)))
    });
    let plain = match given.iter().any(|&kind| kind.unpromoted() != PieceKind::Pawn) {
        true => (Tactic::Exchange, None),
        false if first.is_check && first.index != capture.index => (Tactic::Check, Some(first.index)),
        false => (Tactic::Capture, None),
    };
    named.unwrap_or(plain)
}

/// A move that may be the one to win the piece on `victim`, and the position after it.
struct Blow<'a> {
    position: &'a Position,
    step: &'a Step,
    victim: Square,
}

impl Blow<'_> {
    fn fork(&self) -> Option<Tactic> {
        let targets = self.targets(self.position.occupied());
        let others = targets.filter(|&square| square != self.victim && self.is_at_risk(square));
        let other = others.max_by_key(|&square| worth(self.kind(square)))?;
        if !targets.contains(self.victim) || !self.is_at_risk(self.victim) {
            return None;
        }
        let mut kinds = [self.kind(other), self.kind(self.victim)];
        kinds.sort_by_key(|&kind| -worth(kind));
        let rank = |square: Square| square.seen_by(self.step.side).rank();
        let are_behind = [other, self.victim].iter().all(|&square| rank(square) > rank(self.step.mv.to()));
        Some(Tactic::Fork(match (kinds, self.step.piece) {
            ([PieceKind::King, PieceKind::Rook], _) => Fork::KingAndRook,
            ([PieceKind::King, other], _) => Fork::Of(PieceKind::King, other),
            (_, PieceKind::Silver) if self.step.mv.is_drop() && are_behind => Fork::Silver,
            (_, PieceKind::Knight) => Fork::Knight,
            ([first, second], _) => Fork::Of(first, second),
        }))
    }

    fn pin(&self) -> Option<Tactic> {
        let behind = self.behind(self.victim).filter(|&square| self.is_at_risk(square))?;
        (worth(self.kind(behind)) > worth(self.kind(self.victim))).then(|| Tactic::Pin(self.kind(behind)))
    }

    fn skewer(&self) -> Option<Tactic> {
        let mut fronts = self.targets(self.position.occupied());
        let front =
            fronts.find(|&front| self.is_at_risk(front) && self.behind(front) == Some(self.victim))?;
        Some(Tactic::Skewer(self.kind(front)))
    }

    fn trap(&self) -> Option<Tactic> {
        let is_attacked = self.targets(self.position.occupied()).contains(self.victim);
        let escapes = |&mv| self.position.see_ge(mv, 0);
        let mut flights = self.position.legal_moves();
        flights.retain(|mv| mv.from() == Some(self.victim));
        (is_attacked && self.is_at_risk(self.victim) && !self.step.is_check && !flights.iter().any(escapes))
            .then_some(Tactic::Trap)
    }

    /// The opponent's pieces that the moved piece attacks, if only these squares block it.
    fn targets(&self, occupied: Bitboard) -> Bitboard {
        let Step { side, piece, mv, .. } = *self.step;
        attacks(Piece::new(side, piece), mv.to(), occupied) & self.position.occupied_by(!side)
    }

    /// The opponent's piece that the moved piece would attack if the one on `front` were gone.
    fn behind(&self, front: Square) -> Option<Square> {
        let mut through = self.targets(self.position.occupied() & !Bitboard::from(front));
        through.find(|&square| between(self.step.mv.to(), square).contains(front))
    }

    /// Whether a piece is worth taking with the moved one: it is no pawn, and is unguarded or the more valuable.
    fn is_at_risk(&self, square: Square) -> bool {
        let kind = self.kind(square);
        let is_loose = self.position.attackers(!self.step.side, square).is_empty();
        kind.unpromoted() != PieceKind::Pawn && (is_loose || worth(kind) > worth(self.step.piece))
    }

    fn kind(&self, square: Square) -> PieceKind {
        self.position.piece_at(square).expect("only occupied squares are asked about").kind()
    }
}

fn worth(kind: PieceKind) -> i32 {
    if kind == PieceKind::King { i32::MAX } else { kind.unpromoted().value() }
}
