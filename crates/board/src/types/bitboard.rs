//! Sets of squares.
#![allow(unsafe_code)]

mod operators;

use std::fmt;
use std::ops::Not;

use crate::macros::each;
use crate::{Color, Square};

const BOARD: u128 = (1 << 81) - 1;
/// The lowest bit of each file.
const RANK_1: u128 = BOARD / 0x1FF;

/// A set of squares, which iterates in order of index.
///
/// ```
/// use yomisuji_board::{Color, Position};
///
/// let start = Position::startpos();
/// assert_eq!((start.occupied() & !start.occupied_by(Color::Black)).len(), 20);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u128); // Bit `i` is the square of index `i`. No bit above 80 is ever set.

static SQUARES: [Bitboard; Square::COUNT] = {
    let mut table = [Bitboard::EMPTY; Square::COUNT];
    each!(square in 0..Square::COUNT => { table[square] = Bitboard(1 << square) });
    table
};

impl Bitboard {
    /// The empty set.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// The set of all 81 squares.
    pub const ALL: Bitboard = Bitboard(BOARD);

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u128) -> Bitboard {
        Bitboard(bits & BOARD)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u128 {
        self.0
    }

    /// The `count` ranks farthest from `color`, for a count from 1 to 3.
    #[inline(always)]
    pub(crate) const fn far_ranks(color: Color, count: usize) -> Bitboard {
        const fn ranks(pattern: u128) -> Bitboard {
            Bitboard(RANK_1 * pattern)
        }
        const TABLE: [[Bitboard; 2]; 3] =
            [[ranks(0x001), ranks(0x100)], [ranks(0x003), ranks(0x180)], [ranks(0x007), ranks(0x1C0)]];
        TABLE[count - 1][color.index()]
    }

    /// The three ranks where `color` may promote.
    #[inline(always)]
    pub const fn promotion_zone(color: Color) -> Bitboard {
        Self::far_ranks(color, 3)
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.intersects(square.into())
    }

    /// Whether the two sets share a square.
    #[inline(always)]
    pub const fn intersects(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    /// The square of lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        // SAFETY: a bit is set, and none is above 80.
        Some(unsafe { Square::from_index_unchecked(self.0.trailing_zeros()) })
    }

    #[inline(always)]
    pub(crate) const fn more_than_one(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) const fn without(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & !other.0)
    }

    /// The set with each square moved one rank forward for `color`. The squares of its last rank are left out.
    #[inline(always)]
    pub(crate) const fn forward(self, color: Color) -> Bitboard {
        match color {
            Color::Black => Bitboard((self.0 & !RANK_1) >> 1),
            Color::White => Bitboard::from_bits((self.0 << 1) & !RANK_1),
        }
    }

    /// The squares to the left and right of each square.
    #[inline(always)]
    pub(crate) const fn sideways(self) -> Bitboard {
        Bitboard::from_bits(self.0 << 9 | self.0 >> 9)
    }

    /// `self & other` in general registers, which is faster for a set that is walked square by square next.
    #[inline(always)]
    pub(crate) const fn within(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & other.0)
    }

    /// The whole files that have a square of the set.
    #[inline(always)]
    pub(crate) const fn files(self) -> Bitboard {
        const LOW: u128 = RANK_1 * 0xFF;
        let tops = (((self.0 & LOW) + LOW) | self.0) & (RANK_1 << 8);
        Bitboard::from_bits((tops << 1) - (tops >> 8))
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Bitboard {
        SQUARES[square.index()]
    }
}

/// Bit `i` is the square of index `i`.
impl From<Bitboard> for u128 {
    #[inline(always)]
    fn from(squares: Bitboard) -> u128 {
        squares.0
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let (low, high) = (self.0 as u64, (self.0 >> 64) as u64);
        let index = if low != 0 {
            self.0 = u128::from(high) << 64 | u128::from(low & (low - 1));
            low.trailing_zeros()
        } else if high != 0 {
            self.0 = u128::from(high & (high - 1)) << 64;
            64 + high.trailing_zeros()
        } else {
            return None;
        };
        // SAFETY: that bit was set, and none is above 80.
        Some(unsafe { Square::from_index_unchecked(index) })
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(self.0 ^ BOARD)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
