//! Pieces in hand.

use std::fmt;

use crate::PieceKind;

/// Where each kind's count starts, by the kind's index. A spare bit above each count catches a borrow.
const SHIFTS: [u8; PieceKind::SLOTS] = [0, 0, 6, 10, 14, 18, 21, 24, 0, 0, 0, 0, 0, 0, 0, 0];
const MASKS: [u8; PieceKind::SLOTS] = [0, 31, 7, 7, 7, 3, 3, 7, 0, 0, 0, 0, 0, 0, 0, 0];
const BORROWS: u32 = 1 << 5 | 1 << 9 | 1 << 13 | 1 << 17 | 1 << 20 | 1 << 23 | 1 << 27;

/// The pieces that one side holds, packed in 32 bits.
///
/// ```
/// use yomisuji_board::{Hand, PieceKind};
///
/// let pawn = Hand::EMPTY.with(PieceKind::Pawn, 1);
/// let more = pawn.with(PieceKind::Gold, 2);
/// assert!(more.covers(pawn) && !pawn.covers(more));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u32);

impl Hand {
    /// The hand that holds nothing.
    pub const EMPTY: Hand = Hand(0);

    /// How many pieces of `kind` the hand holds. It is 0 for a king or a promoted kind.
    #[inline(always)]
    pub const fn count(self, kind: PieceKind) -> u8 {
        (self.0 >> SHIFTS[kind.index()]) as u8 & MASKS[kind.index()]
    }

    /// Whether the hand holds a piece of `kind`.
    #[inline(always)]
    pub const fn has(self, kind: PieceKind) -> bool {
        self.count(kind) != 0
    }

    /// Whether the hand holds nothing.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// This hand with `count` pieces of `kind`, or as many as a set has if that is fewer.
    /// A king or a promoted kind changes nothing.
    #[inline(always)]
    #[must_use]
    pub fn with(self, kind: PieceKind, count: u8) -> Hand {
        let (shift, mask) = (SHIFTS[kind.index()], MASKS[kind.index()]);
        Hand(self.0 & !(u32::from(mask) << shift) | u32::from(count.min(kind.in_set()) & mask) << shift)
    }

    /// Whether this hand holds at least as many of every kind as `other`.
    #[doc(alias = "is_equal_or_superior")]
    #[inline(always)]
    pub const fn covers(self, other: Hand) -> bool {
        self.0.wrapping_sub(other.0) & BORROWS == 0
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, kind: PieceKind) {
        self.0 = self.0.wrapping_add(1 << SHIFTS[kind.index()]);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, kind: PieceKind) {
        self.0 = self.0.wrapping_sub(1 << SHIFTS[kind.index()]);
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = PieceKind::IN_HAND.into_iter().filter(|&kind| self.has(kind));
        f.debug_map().entries(held.map(|kind| (kind, self.count(kind)))).finish()
    }
}
