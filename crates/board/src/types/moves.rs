//! A move in 16 bits.
#![allow(unsafe_code)]

use std::fmt;
use std::num::NonZeroU16;

use crate::{Color, Piece, PieceKind, Square};

const ORIGIN_SHIFT: u16 = 7;
const FIELD: u16 = 0x7F;
const PROMOTION: u16 = 1 << 14;
/// A drop's origin is this plus the index of its kind.
const HAND: u16 = 80;

/// A board move or a drop. It does not know whose it is, nor whether it is legal.
///
/// ```
/// use yomisuji_board::Move;
///
/// let mv: Move = "8h2b+".parse()?;
/// assert!(mv.is_promotion());
/// assert_eq!(mv.to().to_string(), "2b");
/// # Ok::<(), yomisuji_board::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16); // The destination is below 81 and the origin below 88; the top bit is set.

impl Move {
    /// The length of a table indexed by [`origin_index`](Self::origin_index).
    pub const ORIGINS: usize = 88;
    const MARK: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

    /// A move of a piece on the board.
    #[inline(always)]
    pub fn normal(from: Square, to: Square, promote: bool) -> Move {
        Move(Self::MARK | (Self::origin_bits(from, promote) | to.index() as u16))
    }

    /// The bits of a board move, less its destination.
    #[inline(always)]
    pub(crate) fn origin_bits(from: Square, promote: bool) -> u16 {
        Self::MARK.get() | if promote { PROMOTION } else { 0 } | (from.index() as u16) << ORIGIN_SHIFT
    }

    /// The bits of a pawn's step are the first number, plus its destination's index times the second.
    #[inline(always)]
    pub(crate) fn pawn_step_bits(color: Color, promote: bool) -> (u16, u16) {
        let (flags, rank) = (Self::MARK.get() | if promote { PROMOTION } else { 0 }, 1 << ORIGIN_SHIFT);
        (if color == Color::Black { flags + rank } else { flags - rank }, rank + 1)
    }

    /// A drop, or `None` for a kind that no hand can hold.
    #[inline(always)]
    pub fn drop(kind: PieceKind, to: Square) -> Option<Move> {
        (kind < PieceKind::King).then(|| Move(Self::MARK | (Self::drop_bits(kind) | to.index() as u16)))
    }

    /// The bits of a drop, less its destination.
    ///
    /// # Panics
    /// If no hand can hold `kind`.
    #[inline(always)]
    pub(crate) fn drop_bits(kind: PieceKind) -> u16 {
        assert!(kind < PieceKind::King);
        Self::MARK.get() | (HAND + kind as u16) << ORIGIN_SHIFT
    }

    /// The move as a number that is never 0, for tables in memory. It is not a file format.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits), or `None` if no move has these bits.
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Move> {
        let origins = if bits & PROMOTION == 0 { Self::ORIGINS } else { Square::COUNT };
        let valid =
            bits >= Self::MARK.get() && bits & FIELD < 81 && bits >> ORIGIN_SHIFT & FIELD < origins as u16;
        valid.then_some(Move(Self::MARK | bits))
    }

    /// The square that the piece goes to.
    #[inline(always)]
    pub const fn to(self) -> Square {
        // SAFETY: every constructor keeps the destination below 81.
        unsafe { Square::from_index_unchecked((self.0.get() & FIELD) as u32) }
    }

    /// The square that the piece leaves, or `None` for a drop.
    #[inline(always)]
    pub const fn from(self) -> Option<Square> {
        Square::from_index(self.origin_index())
    }

    /// The index of the square that the piece leaves, or for a drop a number from 81 to 87 that tells its kind.
    #[inline(always)]
    pub const fn origin_index(self) -> usize {
        let origin = (self.0.get() >> ORIGIN_SHIFT & FIELD) as usize;
        // SAFETY: every constructor keeps the origin below 88.
        unsafe { std::hint::assert_unchecked(origin < Self::ORIGINS) };
        origin
    }

    /// The kind dropped, or `None` for a board move.
    #[inline(always)]
    pub const fn dropped(self) -> Option<PieceKind> {
        if !self.is_drop() {
            return None;
        }
        // SAFETY: a drop's origin is from 81 to 87, which gives 1 to 7.
        Some(unsafe { PieceKind::from_number(self.origin_index() as u8 - HAND as u8) })
    }

    /// Whether the piece comes from the hand.
    #[inline(always)]
    pub const fn is_drop(self) -> bool {
        self.origin_index() > HAND as usize
    }

    /// Whether the piece promotes.
    #[inline(always)]
    pub const fn is_promotion(self) -> bool {
        self.0.get() & PROMOTION != 0
    }
}

/// USI notation: `7g7f`, `8h2b+`, `P*5e`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |square: Square| [b'0' + square.file(), b'a' + square.rank() - 1];
        let hand = |kind| [Piece::new(Color::Black, kind).name().as_bytes()[0], b'*'];
        let origin = Move::from(*self).map(letters).or(self.dropped().map(hand)).unwrap_or_default();
        let text = [origin, letters(self.to()), *b"+ "];
        let text = &text.as_flattened()[..4 + usize::from(self.is_promotion())];
        f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
