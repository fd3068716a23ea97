//! What a move did to the pieces, for observers such as an evaluator.

use crate::{Color, Piece, PieceKind, Position, Square};

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// On a square.
    Board(Piece, Square),
    /// In its owner's hand, with this many of its kind below it. A hand is a stack: the last piece in
    /// is the first out.
    Hand(Piece, u8),
}

impl Placement {
    /// The piece placed.
    #[inline(always)]
    pub const fn piece(self) -> Piece {
        let (Placement::Board(piece, _) | Placement::Hand(piece, _)) = self;
        piece
    }

    /// A random number for this placement, for keys over some of a position's pieces.
    #[inline(always)]
    pub fn key(self) -> u64 {
        match self {
            Placement::Board(piece, square) => crate::zobrist::on_board(piece, square),
            Placement::Hand(piece, below) => crate::zobrist::in_hand(piece).rotate_left(u32::from(below)),
        }
    }
}

/// One piece, before and after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// What and where it was.
    pub before: Placement,
    /// What and where it is.
    pub after: Placement,
}

/// The one or two pieces that a move changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The piece moved or dropped.
    pub moved: Transfer,
    /// The piece taken, which goes from the board to the mover's hand.
    pub captured: Option<Transfer>,
}

impl Position {
    /// Every piece on the board and in hand, kings included.
    #[inline]
    pub fn placements(&self) -> impl Iterator<Item = Placement> + '_ {
        let board =
            self.occupied().filter_map(|square| Some(Placement::Board(self.piece_at(square)?, square)));
        let held =
            Color::ALL.into_iter().flat_map(|color| PieceKind::IN_HAND.map(|kind| Piece::new(color, kind)));
        board.chain(held.flat_map(|piece| {
            (0..self.hand(piece.color()).count(piece.kind())).map(move |below| Placement::Hand(piece, below))
        }))
    }
}
