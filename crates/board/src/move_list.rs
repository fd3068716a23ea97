//! A list of moves on the stack, and the bulk writing of drops.
#![allow(unsafe_code)]

use std::fmt;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use crate::attacks::each;
use crate::{Bitboard, Move, PieceKind};

/// Drops are copied in blocks of this many, so the last block may run past the end of the list.
const BLOCK: usize = 16;
const SLOTS: usize = MoveList::CAPACITY + BLOCK;

/// The moves of one position. It dereferences to a slice and never allocates.
#[derive(Clone)]
pub struct MoveList {
    /// The first `len` slots hold the bits of valid moves.
    slots: [MaybeUninit<u16>; SLOTS],
    len: usize,
}

impl MoveList {
    /// The most moves that a list holds. No position has more than 593.
    pub const CAPACITY: usize = 608;

    /// An empty list.
    #[inline(always)]
    pub const fn new() -> MoveList {
        MoveList { slots: [const { MaybeUninit::uninit() }; SLOTS], len: 0 }
    }

    /// Appends a move.
    ///
    /// # Panics
    /// If the list is full.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        let len = self.len;
        self.slots[..Self::CAPACITY][len].write(mv.to_bits());
        self.len = len + 1;
    }

    /// Empties the list.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps, in order, the moves that `keep` accepts.
    #[inline(always)]
    pub fn retain(&mut self, keep: impl FnMut(Move) -> bool) {
        self.retain_from(0, keep);
    }

    #[inline(always)]
    pub(crate) fn retain_from(&mut self, start: usize, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = start.min(self.len);
        for index in start..self.len {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.len = kept;
    }

    /// Appends a drop of `kind` on each of the first `count` squares.
    #[inline(always)]
    pub(crate) fn push_drops(&mut self, kind: PieceKind, squares: &SquareList, count: usize) {
        assert!(count <= squares.len && self.len + count <= Self::CAPACITY);
        let origin = Move::drop_bits(kind);
        let blocks = self.slots[self.len..].as_chunks_mut::<BLOCK>().0.iter_mut();
        for (block, squares) in blocks.zip(squares.indices.as_chunks::<BLOCK>().0).take(count.div_ceil(BLOCK))
        {
            for lane in 0..BLOCK {
                block[lane].write(origin | u16::from(squares[lane]));
            }
        }
        self.len += count;
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: the first `len` slots hold valid moves, and a move is a transparent `u16`.
        unsafe { std::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: as in `deref`; the slice can only be given valid moves.
        unsafe { std::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// For each byte, the places of its set bits, one to a byte.
static BIT_PLACES: [u64; 256] = {
    let mut table = [0; 256];
    each!(byte in 0..256usize => {
        each!(bit in 0..8 => {
            if byte >> bit & 1 == 1 {
                table[byte] |= bit << (8 * (byte & ((1 << bit) - 1)).count_ones());
            }
        });
    });
    table
};

/// The indices of drop squares, listed once and then copied for each kind in hand.
pub(crate) struct SquareList {
    /// The first `len` are below 81.
    indices: [u8; 9 * BLOCK],
    len: usize,
}

impl SquareList {
    /// Lists a set eight squares at a time, with no branch to mispredict.
    #[inline(always)]
    pub(crate) fn of(squares: Bitboard) -> SquareList {
        let mut list = SquareList { indices: [0; 9 * BLOCK], len: 0 };
        let bytes = squares.bits().to_le_bytes();
        for (place, &byte) in bytes[..11].iter().enumerate() {
            let indices = BIT_PLACES[usize::from(byte)] + place as u64 * 0x0808_0808_0808_0808;
            list.indices[list.len % 128..][..8].copy_from_slice(&indices.to_le_bytes());
            list.len += byte.count_ones() as usize;
        }
        list
    }

    /// Appends the squares of a set that lie on one rank, counted from 0.
    #[inline(always)]
    pub(crate) fn extend(&mut self, squares: Bitboard, rank: usize) {
        let (rank, squares) = (rank % 9, squares.bits() >> (rank % 9));
        for file in 0..9 {
            self.indices[self.len] = (9 * file + rank) as u8;
            self.len += (squares >> (9 * file)) as usize & 1;
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }
}
