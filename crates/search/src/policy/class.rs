//! The classes of quiet moves: by the piece, and by whether it is dropped or promotes.

use yomisuji_board::{Move, PieceKind};

use super::squares::{self, STATES};
use crate::mover::MOVER;

/// There are seven classes of drops, six of promotions, and eleven of plain moves. A promoted pawn has its own,
/// since it is cheaper than the other pieces that move as a gold.
pub(super) const CLASSES: usize = 24;

const PLAIN: [u8; PieceKind::SLOTS] = [0, 0, 1, 2, 3, 4, 5, 6, 7, 10, 6, 6, 6, 8, 9, 0];
const DROPPED_OR_PROMOTED: [u8; PieceKind::SLOTS] =
    [0, 11, 12, 13, 14, 15, 16, 17, 0, 18, 19, 20, 21, 22, 23, 0];
/// What the opponent gains by taking a piece: a pawn; a lance or knight; a general; a major piece; the king.
const TIER: [u8; PieceKind::SLOTS] = [0, 0, 1, 1, 2, 3, 3, 2, 4, 0, 1, 1, 2, 3, 3, 0];

/// What the policy needs to know of a class.
pub(super) struct Class {
    index: u8,
    mover: u8,
    /// Whether the piece is lost for nothing, or to a lesser one, on a square in each state.
    pub(super) hangs: [bool; STATES],
}

/// The classes, by whether the piece is dropped or promotes, and by its kind after the move.
static TABLE: [[Class; PieceKind::SLOTS]; 2] = {
    const BLANK: Class = Class { index: 0, mover: 0, hangs: [false; _] };
    let (mut table, mut slot) = ([[BLANK; _], [BLANK; _]], 0);
    while slot < 2 * PieceKind::SLOTS * STATES {
        let (half, kind, state) = (slot % 2, slot / 2 % PieceKind::SLOTS, slot / 2 / PieceKind::SLOTS);
        let (class, is_drop) = (&mut table[half][kind], half == 1 && kind <= PieceKind::IN_HAND.len());
        (class.index, class.mover) = ([PLAIN, DROPPED_OR_PROMOTED][half][kind], MOVER[kind]);
        class.hangs[state] = squares::hangs(state as u8, TIER[kind], is_drop);
        slot += 1;
    }
    table
};

impl Class {
    /// The class of a move after which its piece is of this `kind`.
    #[inline(always)]
    pub(super) fn of(mv: Move, kind: PieceKind) -> &'static Class {
        &TABLE[usize::from(mv.is_drop() | mv.is_promotion())][kind.index()]
    }

    #[inline(always)]
    pub(super) fn index(&self) -> usize {
        self.index.into()
    }

    #[inline(always)]
    pub(super) fn mover(&self) -> usize {
        self.mover.into()
    }
}
