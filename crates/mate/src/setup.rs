//! Positions that no move leads to: with a piece given back, or taken off the board.

use std::fmt::Write;

use yomisuji_board::{Color, Hand, Piece, PieceKind, Position, PositionError, Square};

/// The position after a capture, but with the piece that was taken in the hand of the side that lost it.
#[inline(never)]
pub(crate) fn given_back(position: &Position) -> Position {
    let victim = position.last_captured().expect("the last move is a capture");
    let (kind, mut hands) = (victim.kind().unpromoted(), Color::ALL.map(|color| position.hand(color)));
    add(&mut hands[victim.color().index()], kind, 1);
    add(&mut hands[(!victim.color()).index()], kind, -1);
    rebuild(position, None, hands).expect("the board is that of a position")
}

/// The position with the piece on `square` in the defender's hand, if it is one.
pub(crate) fn without(position: &Position, square: Square, defender: Color) -> Option<Position> {
    let mut hands = Color::ALL.map(|color| position.hand(color));
    add(&mut hands[defender.index()], position.piece_at(square)?.kind().unpromoted(), 1);
    rebuild(position, Some(square), hands).ok()
}

fn add(hand: &mut Hand, kind: PieceKind, count: i8) {
    *hand = hand.with(kind, hand.count(kind).saturating_add_signed(count));
}

fn rebuild(position: &Position, but: Option<Square>, hands: [Hand; 2]) -> Result<Position, PositionError> {
    let piece_at = |square| position.piece_at(square).filter(|_| Some(square) != but);
    let pieces = position.occupied().filter_map(|square| Some((square, piece_at(square)?)));
    // Only an SFEN can set up a composed board, with two pawns on a file or a piece that cannot move.
    Position::new(pieces, hands, position.side_to_move(), 1)
        .or_else(|_| Position::from_composed_sfen(&sfen(piece_at, hands, position.side_to_move())))
}

fn sfen(piece_at: impl Fn(Square) -> Option<Piece>, hands: [Hand; 2], side_to_move: Color) -> String {
    let cell = |square| piece_at(square).map_or("1".to_owned(), |piece| piece.to_string());
    let rank = |rank| (1..=9).rev().filter_map(|file| Square::new(file, rank)).map(cell).collect::<String>();
    let mut board = (1..=9).map(rank).collect::<Vec<_>>().join("/");
    for run in (2..=9).rev() {
        board = board.replace(&"1".repeat(run), &run.to_string());
    }
    let mut held = String::new();
    for (color, hand) in Color::ALL.into_iter().zip(hands) {
        for kind in PieceKind::IN_HAND.into_iter().filter(|&kind| hand.has(kind)) {
            let _ = write!(held, "{}{}", hand.count(kind), Piece::new(color, kind));
        }
    }
    let side = if side_to_move == Color::Black { 'b' } else { 'w' };
    format!("{board} {side} {}", if held.is_empty() { "-" } else { &held })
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
