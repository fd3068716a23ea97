//! Appending whole sets of moves to a list.

use super::MoveList;
use super::squares::{BLOCK, SquareList};
use super::tables;
use crate::cpu::Compress;
use crate::{Bitboard, Color, Move, PieceKind, Square};

/// A list being appended to. It keeps the length to itself until it is dropped, and so in a register.
pub(crate) struct Writer<'a> {
    list: &'a mut MoveList,
    len: usize,
    compress: Option<Compress>,
    /// Whether most sets are empty, which a loop finds out sooner than a vector does.
    is_sparse: bool,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub(crate) fn new(list: &'a mut MoveList, compress: Option<Compress>) -> Writer<'a> {
        Writer { len: list.len, list, compress, is_sparse: false }
    }

    /// A writer for sets that are mostly empty.
    #[inline(always)]
    pub(crate) fn sparse(list: &'a mut MoveList) -> Writer<'a> {
        Writer { len: list.len, list, compress: None, is_sparse: true }
    }

    /// Whether a large set costs no more than a small one.
    #[inline(always)]
    pub(crate) fn compresses(&self) -> bool {
        self.compress.is_some()
    }

    /// A move from one square to each of `targets`, which one piece attacks.
    #[inline(always)]
    pub(crate) fn moves(&mut self, from: Square, targets: Bitboard, promote: bool) {
        self.write::<16>(Move::origin_bits(from, promote), 1, targets);
    }

    /// As [`moves`](Self::moves), for targets on the same file or no further than a knight's jump.
    #[inline(always)]
    pub(crate) fn steps(&mut self, from: Square, targets: Bitboard, promote: bool) {
        let Some(compress) = self.compress else { return self.moves(from, targets, promote) };
        let (first, origin) = (from.index().saturating_sub(11), Move::origin_bits(from, promote));
        let near = (targets.bits() >> first) as u32;
        self.len += compress.write::<8>(self.room(), origin + first as u16, 1, near);
    }

    /// As [`moves`](Self::moves), for targets that are all next to `from`.
    #[inline(always)]
    pub(crate) fn neighbours(&mut self, from: Square, targets: Bitboard, promote: bool) {
        if self.is_sparse || self.compresses() {
            return self.steps(from, targets, promote);
        }
        let (places, count) = tables::around(from, targets);
        let base = Move::origin_bits(from, promote) + from.index() as u16 - tables::CENTRE;
        write_places(self.room(), base, places);
        self.len += count;
    }

    /// A pawn's step forward to each of `targets`.
    #[inline(always)]
    pub(crate) fn pawn_steps(&mut self, color: Color, targets: Bitboard, promote: bool) {
        let (base, stride) = Move::pawn_step_bits(color, promote);
        self.write::<32>(base, stride, targets.without(Bitboard::far_ranks(!color, 1)));
    }

    /// A drop on each of `targets`.
    #[inline(always)]
    pub(crate) fn drops(&mut self, kind: PieceKind, targets: Bitboard) {
        self.write::<32>(Move::drop_bits(kind), 1, targets);
    }

    /// A drop on each square of a list.
    #[inline(always)]
    pub(crate) fn listed_drops(&mut self, kind: PieceKind, squares: &SquareList) {
        let (origin, blocks) = (Move::drop_bits(kind), self.room().as_chunks_mut::<BLOCK>().0);
        for (block, squares) in blocks.iter_mut().zip(squares.blocks()) {
            for lane in 0..BLOCK {
                block[lane].write(origin | u16::from(squares[lane]));
            }
        }
        self.len += squares.len();
    }

    /// For each square of the set, writes `base` plus its index times `stride`, which must be a valid move.
    /// No 32 squares in a row hold more than `MOST` of the set.
    #[inline(always)]
    fn write<const MOST: usize>(&mut self, base: u16, stride: u16, squares: Bitboard) {
        let (compress, room, mut count) = (self.compress, self.room(), 0);
        if let Some(compress) = compress {
            for first in [0, 32, 64] {
                let base = base.wrapping_add(first * stride);
                count += compress.write::<MOST>(
                    &mut room[count..],
                    base,
                    stride,
                    (squares.bits() >> first) as u32,
                );
            }
        } else {
            // A half at a time is fewer instructions than a whole set, and most sets lie in one.
            for (first, mut half) in [(0, squares.bits() as u64), (64, (squares.bits() >> 64) as u64)] {
                let base = base.wrapping_add(first * stride);
                while half != 0 {
                    room[count % super::ROOM].write(base.wrapping_add(half.trailing_zeros() as u16 * stride));
                    (half, count) = (half & (half - 1), count + 1);
                }
            }
        }
        self.len += count;
    }

    /// # Panics
    /// If the list is over its capacity.
    #[inline(always)]
    fn room(&mut self) -> &mut [super::Slot; super::ROOM] {
        self.list.slots[self.len..].first_chunk_mut().expect("a move list is full")
    }
}

#[inline(always)]
fn write_places(slots: &mut [super::Slot], base: u16, places: &[u16; 8]) {
    slots[..8].copy_from_slice(&places.map(|place| super::Slot::new(base + place)));
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.list.len = self.len;
    }
}
