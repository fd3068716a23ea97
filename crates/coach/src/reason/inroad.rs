//! Gains short of material that a side makes in one line and not in the other: a promotion, a drop in the other camp,
//! a piece driven back, an exchange of major pieces, a pawn break.

use yomisuji_board::{Bitboard, Color, Piece, PieceKind, attacks};

use super::Fact;
use super::replay::{MARGIN, Replay, Step};

/// Tells what a step of a line gains, if anything.
pub(super) type Inroad = fn(&Replay, &Step) -> Option<Fact>;

/// The first step among `plies` by which `side` makes an inroad that it does not soon make in `other` too.
pub(super) fn find(
    inroad: Inroad,
    [line, other]: [&Replay; 2],
    side: Color,
    plies: usize,
) -> Option<(Step, Fact)> {
    line.steps_of(side, plies).find_map(|step| {
        let fact = inroad(line, step)?;
        let mut others = other.steps_of(side, step.index + 1 + MARGIN);
        others.all(|step| inroad(other, step).as_ref() != Some(&fact)).then_some((*step, fact))
    })
}

pub(super) fn promotion(line: &Replay, step: &Step) -> Option<Fact> {
    let matters = matches!(step.piece, PieceKind::Dragon | PieceKind::Horse | PieceKind::ProPawn);
    // If it takes a major piece, that is the greater news.
    let takes_major =
        step.captured.is_some_and(|piece| piece.unpromoted().value() >= PieceKind::Bishop.value());
    (step.mv.is_promotion() && !takes_major && matters && !line.is_answered_by_capture(step))
        .then_some(Fact::Promotion(step.piece))
}

pub(super) fn drop_in_camp(line: &Replay, step: &Step) -> Option<Fact> {
    let is_in_camp = Bitboard::promotion_zone(step.side).contains(step.mv.to());
    let piece = step.mv.dropped().filter(|&piece| piece != PieceKind::Pawn)?;
    (is_in_camp && !line.is_answered_by_capture(step)).then_some(Fact::Drop(piece))
}

/// The step attacks a more valuable piece, which then moves away and takes nothing.
pub(super) fn tempo(line: &Replay, step: &Step) -> Option<Fact> {
    let flight = line.steps.get(step.index + 1).filter(|next| next.captured.is_none() && !step.is_check)?;
    let (position, from) = (line.at(flight.index), flight.mv.from()?);
    let piece = position.piece_at(from)?.kind();
    let is_attacked = position.attackers(step.side, from).contains(step.mv.to());
    let is_gain = piece.value() > step.piece.value() && !flight.is_check && !flight.mv.is_promotion();
    (is_attacked && is_gain).then_some(Fact::Tempo(piece))
}

/// The step takes a rook or a bishop with its like, and is taken back.
pub(super) fn swap(line: &Replay, step: &Step) -> Option<Fact> {
    let piece = step.captured.filter(|piece| matches!(piece, PieceKind::Rook | PieceKind::Bishop))?;
    (step.piece.unpromoted() == piece && line.is_answered_by_capture(step)).then_some(Fact::Swap(piece))
}

/// The step takes a rook, whatever it costs.
pub(super) fn rook(_: &Replay, step: &Step) -> Option<Fact> {
    (step.captured?.unpromoted() == PieceKind::Rook).then_some(Fact::Rook)
}

/// The step pushes a pawn against one of the other side's.
pub(super) fn pawn_break(line: &Replay, step: &Step) -> Option<Fact> {
    let position = line.at(step.index + 1);
    let ahead = attacks(Piece::new(step.side, PieceKind::Pawn), step.mv.to(), position.occupied());
    let is_push = step.piece == PieceKind::Pawn && !step.mv.is_drop() && step.captured.is_none();
    (is_push && ahead.intersects(position.pawns(!step.side))).then(|| Fact::Break(step.mv.to().file()))
}
