//! What a move did to the pieces, for observers such as an evaluator.

use crate::tables::zobrist;
use crate::{Bitboard, Color, Piece, PieceKind, Position, Square};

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

    /// The Zobrist key of this placement, from which a caller can build a hash of some of a position's pieces.
    #[inline(always)]
    pub fn key(self) -> u64 {
        match self {
            Placement::Board(piece, square) => zobrist::on_board(piece, square),
            Placement::Hand(piece, below) => zobrist::in_hand(piece).rotate_left(u32::from(below)),
        }
    }
}

/// One piece, before and after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The piece and its place before the move.
    pub before: Placement,
    /// The piece and its place after the move.
    pub after: Placement,
}

/// The one or two pieces that a move changed.
#[doc(alias = "DirtyPiece")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The piece moved or dropped.
    pub moved: Transfer,
    /// The piece taken, which goes from the board to the mover's hand.
    pub captured: Option<Transfer>,
}

impl Position {
    /// The squares where this position differs from `board`, which is indexed by [`Square::index`].
    #[inline(always)]
    pub fn differences(&self, board: &[Option<Piece>; Square::COUNT]) -> Bitboard {
        let code = |piece: Option<Piece>| piece.map_or(0, Piece::bits);
        let mut flags = [0; 88];
        for square in 0..Square::COUNT {
            flags[square] = u8::from(code(self.squares[square]) != code(board[square]));
        }
        // The multiplication gathers the low bits of eight bytes in its top byte.
        let mut bytes = [0; 16];
        for (byte, &flags) in bytes.iter_mut().zip(flags.as_chunks().0) {
            *byte = (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        Bitboard::from_bits(u128::from_le_bytes(bytes))
    }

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
