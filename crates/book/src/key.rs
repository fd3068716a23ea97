//! A hash of a position as its mover sees it. One probe then finds a position or its rotation, which books treat
//! as the same; the board's own key would need a second position to be set up for each.

use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

/// The sum of a random number for each piece, with the side to move in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub(crate) fn of(position: &Position) -> Key {
        Key::seen_by(position.side_to_move(), position)
    }

    /// Gives the key after each legal move of `position`, without making the move.
    pub(crate) fn after(position: &Position) -> impl Fn(Move) -> Key {
        let (mover, viewer) = (position.side_to_move(), !position.side_to_move());
        let before = Key::seen_by(viewer, position).0;
        move |mv| {
            let on = |square: Square| Some(term(viewer, position.piece_at(square)?, Some(square)));
            let held = |kind: PieceKind| term(viewer, Piece::new(mover, kind.unpromoted()), None);
            let lifted = mv.dropped().map(held).or_else(|| on(mv.from()?));
            let taken = position.piece_at(mv.to()).map(|victim| held(victim.kind()));
            let placed = term(viewer, position.piece_after(mv), Some(mv.to()));
            let key = [lifted, on(mv.to())].into_iter().flatten().fold(before, u64::wrapping_sub);
            Key(key.wrapping_add(placed).wrapping_add(taken.unwrap_or(0)))
        }
    }

    fn seen_by(viewer: Color, position: &Position) -> Key {
        let mut key = viewer.index() as u64;
        for square in position.occupied() {
            key = key
                .wrapping_add(position.piece_at(square).map_or(0, |piece| term(viewer, piece, Some(square))));
        }
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND {
                let count = position.hand(color).count(kind).into();
                key = key.wrapping_add(term(viewer, Piece::new(color, kind), None).wrapping_mul(count));
            }
        }
        Key(key)
    }

    /// A hash that a position shares with its rotation.
    pub(crate) fn shape(self) -> u64 {
        (self.0 >> 1).wrapping_mul(GOLDEN_RATIO)
    }
}

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// The even random number of a piece on a square, or in hand. It is SplitMix64 of their index.
#[inline]
fn term(viewer: Color, piece: Piece, square: Option<Square>) -> u64 {
    let place = square.map_or(Square::COUNT, |square| square.seen_by(viewer).index());
    let index = (place * PieceKind::SLOTS + piece.kind().index()) * 2 + usize::from(piece.color() == viewer);
    let mut bits = (index as u64).wrapping_mul(GOLDEN_RATIO);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    (bits ^ bits >> 31) << 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation;

    #[test]
    fn follows_every_move_and_ignores_rotation() {
        let mut position: Position =
            "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1".parse().unwrap();
        let rotated = Key::of(&rotation::of_position(&position).unwrap());
        assert!(rotated != Key::of(&position) && rotated.shape() == Key::of(&position).shape());
        for mv in position.legal_moves() {
            let expected = Key::after(&position)(mv);
            position.make(mv);
            assert_eq!(Key::of(&position), expected, "{mv}");
            position.unmake();
        }
    }
}
