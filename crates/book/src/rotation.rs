//! The same game seen from the other side of the board.

use yomisuji_board::{Color, Move, Piece, Position, Square};

/// The position with the board turned round and the sides exchanged, unless no game can reach it.
pub fn of_position(position: &Position) -> Option<Position> {
    let pieces = Square::all().filter_map(|square| {
        let piece = position.piece_at(square)?;
        Some((square.rotated(), Piece::new(!piece.color(), piece.kind())))
    });
    let hands = Color::ALL.map(|color| position.hand(!color));
    Position::new(pieces, hands, !position.side_to_move(), 1).ok()
}

/// The same move on the board turned round.
pub fn of_move(mv: Move) -> Move {
    let to = mv.to().rotated();
    match mv.from() {
        Some(from) => Move::normal(from.rotated(), to, mv.is_promotion()),
        None => mv.dropped().and_then(|kind| Move::drop(kind, to)).expect("it was a drop"),
    }
}
