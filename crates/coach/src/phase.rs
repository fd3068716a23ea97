//! The phases of a game.

use yomisuji_board::{Color, PieceKind, Position};

/// The opening is over by this move.
const LAST_OPENING_MOVE: u32 = 50;
/// The endgame starts when a piece comes within this many steps of the other king.
const NEAR: u8 = 2;

/// A phase of a game. They come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// 序盤: no piece but pawns and bishops has been taken, and 50 moves have not been played.
    Opening,
    /// 中盤: the fight has begun.
    Middlegame,
    /// 終盤: since then, a piece other than a pawn has come within two steps of the other king.
    Endgame,
}

impl Phase {
    /// The phase of each position of a game.
    pub fn of_each(positions: &[Position]) -> impl Iterator<Item = Phase> {
        positions.iter().scan(Phase::Opening, |phase, position| {
            if *phase == Phase::Opening && has_fighting(position) {
                *phase = Phase::Middlegame;
            }
            if *phase == Phase::Middlegame && Color::ALL.iter().any(|&side| is_at_king(position, side)) {
                *phase = Phase::Endgame;
            }
            Some(*phase)
        })
    }
}

fn has_fighting(position: &Position) -> bool {
    let mut kinds =
        PieceKind::IN_HAND.into_iter().filter(|kind| !matches!(kind, PieceKind::Pawn | PieceKind::Bishop));
    position.move_number() > LAST_OPENING_MOVE
        || kinds.any(|kind| Color::ALL.iter().any(|&side| position.hand(side).has(kind)))
}

fn is_at_king(position: &Position, side: Color) -> bool {
    let mut attackers = position.occupied_by(side) & !position.pawns(side);
    position.king(!side).is_some_and(|king| attackers.any(|square| king.distance(square) <= NEAR))
}
