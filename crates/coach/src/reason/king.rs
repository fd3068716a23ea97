//! What happens around a king in one line and not in the other.

use yomisuji_board::{Color, PieceKind, Position, Square};

use super::material::Haul;
use super::replay::{HORIZON, MARGIN, Replay, Step};

/// A piece within this many steps of a king guards it or attacks it.
const NEAR: u8 = 2;
/// A hunt takes this many checks.
const HUNT_CHECKS: usize = 2;

/// The capture by which `side` breaks the other's castle, and the number of moves that show it.
pub(super) fn broken_castle(line: &Replay, other: &Replay, side: Color) -> Option<(Step, usize)> {
    let at_start = guards(line.at(0), !side);
    line.steps_of(side, HORIZON - 2).find_map(|step| {
        let takes_guard = step.captured.is_some_and(is_general)
            && line.victim_square(step, 0).is_some_and(|square| is_near(line.at(0), !side, square))
            && is_near(line.at(step.index), !side, step.mv.to());
        let plies = line.rest_from(step.index + 1).filter(|&plies| takes_guard && plies <= HORIZON + 2)?;
        let left = guards(line.at(plies), !side);
        (left < at_start && left < guards(other.at(plies + MARGIN / 2), !side)).then_some((*step, plies))
    })
}

/// The first check with which `side` drives the other's king from its place, and the number of moves that show it.
pub(super) fn hunt(line: &Replay, other: &Replay, side: Color) -> Option<(Step, usize)> {
    let checks =
        |line: &Replay| Vec::from_iter(line.steps_of(side, HORIZON).filter(|step| step.is_check).copied());
    let (own, others) = (checks(line), checks(other));
    let (first, plies) = (*own.first()?, own.last()?.index + 2);
    let has_fled = line.at(plies).king(!side) != line.at(first.index).king(!side);
    (own.len() >= others.len() + HUNT_CHECKS && first.index < MARGIN && has_fled).then_some((first, plies))
}

/// Whether the move that starts `line` is an attack on the king which loses its piece there, and leaves none near it.
pub(super) fn attack_fails(line: &Replay, haul: &Haul) -> bool {
    let (first, defender, end) = (&line.steps[0], haul.capture.side, line.at(haul.plies));
    let is_attack = first.is_check || is_near(line.at(0), defender, first.mv.to());
    let falls_there = is_near(line.at(haul.capture.index), defender, haul.capture.mv.to());
    let mut attackers = end.occupied_by(first.side) & !end.pawns(first.side);
    is_attack && falls_there && !attackers.any(|square| is_near(end, defender, square))
}

/// The golds and silvers around a side's king.
fn guards(position: &Position, side: Color) -> usize {
    let generals = position.pieces(side, PieceKind::Gold) | position.pieces(side, PieceKind::Silver);
    generals.filter(|&square| is_near(position, side, square)).count()
}

fn is_general(kind: PieceKind) -> bool {
    matches!(kind, PieceKind::Gold | PieceKind::Silver)
}

fn is_near(position: &Position, side: Color, square: Square) -> bool {
    position.king(side).is_some_and(|king| king.distance(square) <= NEAR)
}
