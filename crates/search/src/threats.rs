//! What the last move threatens.

use yomisuji_board::PieceKind::{Bishop, Dragon, Horse, Rook};
use yomisuji_board::{Bitboard, Move, Piece, Position, attacks};

/// What the opponent's last move threatens.
#[derive(Clone, Copy, Default)]
pub(crate) struct LastThreat {
    /// Our pieces that the moved piece attacks, other than pawns.
    victims: Bitboard,
    /// The number of victims, counted up to two.
    count: u8,
    has_major: bool,
    /// The index of the piece that moved.
    attacker: u8,
}

impl LastThreat {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> LastThreat {
        let Some((piece, attacked)) = last_mover(position) else { return LastThreat::default() };
        let us = position.side_to_move();
        let victims = attacked & (position.occupied_by(us) ^ position.pawns(us));
        let of = |kind| position.pieces(us, kind);
        LastThreat {
            victims,
            count: victims.len().min(2) as u8,
            has_major: victims.intersects(of(Bishop) | of(Rook) | of(Horse) | of(Dragon)),
            attacker: piece.index() as u8,
        }
    }

    /// Returns 2 if a major piece is attacked, 1 if only other pieces are, and otherwise 0.
    #[inline(always)]
    pub(crate) fn severity(&self) -> i32 {
        i32::from(self.count > 0) + i32::from(self.has_major)
    }

    /// The threat's index in the correction history, which similar threats share.
    #[inline(always)]
    pub(crate) fn class(&self) -> usize {
        usize::from(self.count + 3 * u8::from(self.has_major)) * Piece::SLOTS + usize::from(self.attacker)
    }

    /// Whether `mv` moves one of the attacked pieces away.
    #[inline(always)]
    pub(crate) fn is_escaped_by(&self, mv: Move) -> bool {
        mv.from().is_some_and(|from| self.victims.contains(from))
    }
}

/// The piece that has just moved, and what it attacks.
#[inline(always)]
pub(crate) fn last_mover(position: &Position) -> Option<(Piece, Bitboard)> {
    let square = position.last_move()?.to();
    let piece = position.piece_at(square)?;
    Some((piece, attacks(piece, square, position.occupied())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_victim_of_the_last_move_escapes() {
        let threat = |drop| {
            let usi = format!("8k/9/9/9/9/9/9/5R3/K1G6 w p 1 moves {drop}");
            let threat = LastThreat::of(&Position::from_usi(&usi).unwrap());
            (threat.severity(), ["4h5h", "7i6i"].map(|mv| threat.is_escaped_by(mv.parse().unwrap())))
        };
        assert_eq!(threat("P*2d"), (0, [false, false]));
        assert_eq!(threat("P*7h"), (1, [false, true]));
        assert_eq!(threat("P*4g"), (2, [true, false]));
    }
}
