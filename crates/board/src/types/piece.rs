//! Pieces and their kinds.
#![allow(unsafe_code)]

use std::fmt;
use std::num::NonZeroU8;

use crate::Color;

const PROMOTED: u8 = 8;
const WHITE: u8 = 16;

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum PieceKind {
    /// 歩
    Pawn = 1,
    /// 香
    Lance,
    /// 桂
    Knight,
    /// 銀
    Silver,
    /// 角
    Bishop,
    /// 飛
    Rook,
    /// 金
    Gold,
    /// 玉
    King,
    /// と, a promoted pawn.
    ProPawn,
    /// 成香, a promoted lance.
    ProLance,
    /// 成桂, a promoted knight.
    ProKnight,
    /// 成銀, a promoted silver.
    ProSilver,
    /// 馬, a promoted bishop.
    Horse,
    /// 龍, a promoted rook.
    Dragon,
}

impl PieceKind {
    /// The length of a table indexed by [`index`](Self::index).
    pub const SLOTS: usize = 16;

    /// Every kind, in order of index.
    pub const ALL: [PieceKind; 14] = [
        Self::Pawn,
        Self::Lance,
        Self::Knight,
        Self::Silver,
        Self::Bishop,
        Self::Rook,
        Self::Gold,
        Self::King,
        Self::ProPawn,
        Self::ProLance,
        Self::ProKnight,
        Self::ProSilver,
        Self::Horse,
        Self::Dragon,
    ];

    /// The kinds that a hand can hold, cheapest first.
    pub const IN_HAND: [PieceKind; 7] =
        [Self::Pawn, Self::Lance, Self::Knight, Self::Silver, Self::Gold, Self::Bishop, Self::Rook];

    /// # Safety
    /// `number` is from 1 to 14.
    #[inline(always)]
    pub(crate) const unsafe fn from_number(number: u8) -> PieceKind {
        // SAFETY: the variants are numbered 1 to 14.
        unsafe { std::mem::transmute::<u8, PieceKind>(number) }
    }

    /// A number from 1 to 14, in the order of the variants.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The promoted kind, if this one can promote.
    #[inline(always)]
    pub const fn promoted(self) -> Option<PieceKind> {
        if self as u8 > Self::Rook as u8 {
            return None;
        }
        // SAFETY: 1 to 6 become 9 to 14.
        Some(unsafe { Self::from_number(self as u8 + PROMOTED) })
    }

    /// The kind without its promotion, as it goes to a hand.
    #[inline(always)]
    pub const fn unpromoted(self) -> PieceKind {
        // SAFETY: the result is from 1 to 8.
        unsafe { Self::from_number((self as u8 - 1) % PROMOTED + 1) }
    }

    /// Whether this is the promoted form of another kind.
    #[inline(always)]
    pub const fn is_promoted(self) -> bool {
        self as u8 > PROMOTED
    }

    /// How many pieces of this kind, promoted or not, a full set has.
    pub const fn in_set(self) -> u8 {
        match self.unpromoted() {
            Self::Pawn => 18,
            Self::Bishop | Self::Rook | Self::King => 2,
            _ => 4,
        }
    }

    /// The piece's value on the board in centipawns, as the exchange evaluation counts it. A king counts 0.
    #[inline(always)]
    pub const fn value(self) -> i32 {
        const VALUES: [i16; 16] =
            [0, 100, 340, 440, 550, 930, 1080, 600, 0, 580, 580, 590, 600, 1100, 1480, 0];
        VALUES[self.index()] as i32
    }

    /// The swing in material when this piece is taken: it leaves the board and enters the other hand.
    #[inline(always)]
    pub const fn capture_value(self) -> i32 {
        self.value() + self.unpromoted().value()
    }
}

/// The USI letters, in upper case: `P`, `+R`.
impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Piece::new(Color::Black, *self).name())
    }
}

/// A piece with its owner.
///
/// ```
/// use yomisuji_board::{Color, Piece, PieceKind};
///
/// assert_eq!(Piece::new(Color::White, PieceKind::Dragon).to_string(), "+r");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// The piece's letters in an SFEN.
    pub(crate) fn name(self) -> &'static str {
        const NAMES: [[&str; 15]; 2] = [
            ["", "P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"],
            ["", "p", "l", "n", "s", "b", "r", "g", "k", "+p", "+l", "+n", "+s", "+b", "+r"],
        ];
        NAMES[self.color().index()][self.kind().index()]
    }

    /// The length of a table indexed by [`index`](Self::index).
    pub const SLOTS: usize = 32;

    /// The piece of this owner and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Piece {
        // SAFETY: no kind is numbered 0.
        Piece(unsafe { NonZeroU8::new_unchecked(color as u8 * WHITE + kind as u8) })
    }

    /// The side that owns the piece.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & WHITE == 0 { Color::Black } else { Color::White }
    }

    /// The kind of the piece.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        // SAFETY: `new` put a kind in the low four bits.
        unsafe { PieceKind::from_number(self.0.get() % WHITE) }
    }

    /// The kind's index, plus 16 for White. It is never 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::SLOTS
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u8 {
        self.0.get()
    }

    /// The same piece, promoted if that is asked for and it can be.
    #[inline(always)]
    pub(crate) const fn promote_if(self, promote: bool) -> Piece {
        let promotes = promote & self.kind().promoted().is_some();
        // SAFETY: it only sets a bit, which turns the kinds 1 to 6 into 9 to 14.
        Piece(unsafe { NonZeroU8::new_unchecked(self.0.get() | (promotes as u8 * PROMOTED)) })
    }
}

/// The SFEN letters: upper case for Black, lower case for White.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
