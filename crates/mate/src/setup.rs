//! Positions that no move leads to: with a piece given back, or taken off the board.

use yomisuji_board::{Color, Position, Setup, Square};

/// The position after a capture, but with the piece that was taken in the hand of the side that lost it.
#[inline(never)]
pub(crate) fn given_back(position: &Position) -> Position {
    let victim = position.last_captured().expect("the last move is a capture");
    let (kind, mut setup) = (victim.kind().unpromoted(), Setup::from(position));
    setup.remove_from_hand(!victim.color(), kind, 1);
    setup.add_to_hand(victim.color(), kind, 1);
    // A search may have gone past the largest move number that a position can start with.
    setup.move_number = 1;
    setup.composed_position().expect("the board is that of a position")
}

/// The position with the piece on `square` moved to the defender's hand, unless that breaks a rule.
pub(crate) fn without(position: &Position, square: Square, defender: Color) -> Option<Position> {
    let mut setup = Setup::from(position);
    let piece = setup.remove(square)?;
    setup.add_to_hand(defender, piece.kind().unpromoted(), 1);
    setup.move_number = 1;
    setup.composed_position().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_given_back_on_a_composed_board_too() {
        let mut position = Position::from_composed_sfen("8k/9/8+s/9/9/9/p8/p8/8R b 2G10p 1").unwrap();
        position.play("1i1c".parse().unwrap()).unwrap();
        assert_eq!(given_back(&position).to_sfen(), "8k/9/8R/9/9/9/p8/p8/9 w 2Gs10p 1");
    }
}
