//! The 81 squares.
#![allow(unsafe_code)]

use std::fmt;

use crate::Color;

/// A square, numbered file by file: 1a is 0, 1i is 8, 2a is 9 and 9i is 80.
///
/// ```
/// use yomisuji_board::Square;
///
/// let square = Square::new(7, 6).unwrap();
/// assert_eq!((square.to_string().as_str(), square.index()), ("7f", 59));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The number of squares.
    pub const COUNT: usize = 81;

    /// The square on a file and a rank, both from 1 to 9.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if matches!((file, rank), (1..=9, 1..=9)) { Some(Square(9 * (file - 1) + rank - 1)) } else { None }
    }

    /// The square with this [`index`](Self::index).
    #[inline(always)]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < Self::COUNT { Some(Square(index as u8)) } else { None }
    }

    /// # Safety
    /// `index` is below 81.
    #[inline(always)]
    pub(crate) const unsafe fn from_index_unchecked(index: u32) -> Square {
        debug_assert!(index < 81);
        Square(index as u8)
    }

    /// Every square, in order of index.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..Self::COUNT as u8).map(Square)
    }

    /// The square's number, below 81. Indexing a table of 81 with it costs no bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // SAFETY: every constructor keeps the number below 81.
        unsafe { std::hint::assert_unchecked(self.0 < 81) };
        self.0 as usize
    }

    /// The file, from 1 (on Black's right) to 9.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.index() as u8 / 9 + 1
    }

    /// The rank, from 1 (White's back rank, `a` in USI) to 9.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The square seen from the other side of the board.
    #[doc(alias = "flip", alias = "inv")]
    #[inline(always)]
    pub const fn rotated(self) -> Square {
        Square(80 - self.0)
    }

    /// The square with left and right exchanged.
    #[inline(always)]
    pub const fn mirrored(self) -> Square {
        Square(9 * (9 - self.file()) + self.rank() - 1)
    }

    /// The square as `color` sees it: unchanged for Black, rotated for White.
    #[inline(always)]
    pub const fn seen_by(self, color: Color) -> Square {
        match color {
            Color::Black => self,
            Color::White => self.rotated(),
        }
    }

    /// The number of king steps to `other`.
    #[inline(always)]
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), char::from(b'a' + self.rank() - 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
