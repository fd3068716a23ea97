//! A cache line of numbers.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// 64 aligned bytes, so that a slice of blocks can be seen as vectors of any kernel. Its own arithmetic
/// is on 16-bit lanes, and wraps.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; Block::LANES]);

// SAFETY: a block is 64 bytes of integers, with no padding.
unsafe impl Zeroable for Block {}
// SAFETY: as above.
unsafe impl Pod for Block {}

impl Block {
    pub(crate) const LANES: usize = 32;
    pub(crate) const ZERO: Block = Block([0; Block::LANES]);

    /// Each lane, clipped to 0..=127.
    #[inline(always)]
    pub(crate) fn clipped(&self) -> [u8; Block::LANES] {
        let mut bytes = [0; Block::LANES];
        for (byte, lane) in bytes.iter_mut().zip(self.0) {
            *byte = lane.clamp(0, i8::MAX.into()) as u8;
        }
        bytes
    }

    /// The bytes of `values`, and zeros up to a whole block.
    pub(crate) fn padded<T: Pod>(values: &[T]) -> Vec<Block> {
        let bytes: &[u8] = cast_slice(values);
        let mut blocks = vec![Block::ZERO; bytes.len().div_ceil(size_of::<Block>())];
        cast_slice_mut(&mut blocks)[..bytes.len()].copy_from_slice(bytes);
        blocks
    }
}

impl Add for Block {
    type Output = Block;

    #[inline(always)]
    fn add(mut self, other: Block) -> Block {
        for lane in 0..Block::LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
        self
    }
}

impl Sub for Block {
    type Output = Block;

    #[inline(always)]
    fn sub(mut self, other: Block) -> Block {
        for lane in 0..Block::LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
        self
    }
}
