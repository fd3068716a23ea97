//! The ten ways in which a piece moves. Promoted minor pieces count as golds.

use yomisuji_board::PieceKind;

pub(crate) const MOVERS: usize = 10;

/// The way of moving of each kind of piece, indexed by the kind.
pub(crate) const MOVER: [u8; PieceKind::SLOTS] = [0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9, 0];

#[inline(always)]
pub(crate) const fn mover(kind: PieceKind) -> usize {
    MOVER[kind.index()] as usize
}
