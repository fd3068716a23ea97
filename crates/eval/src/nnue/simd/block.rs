//! A cache line of numbers.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// 64 aligned bytes, so that a slice of blocks can be seen as vectors of any kernel.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block([i16; Block::LANES]);

// SAFETY: a block is 64 bytes of integers, with no padding.
unsafe impl Zeroable for Block {}
// SAFETY: as above.
unsafe impl Pod for Block {}

impl Block {
    /// The number of 16-bit lanes in a block.
    pub(crate) const LANES: usize = 32;
    /// The number of quads, or runs of four bytes, in a block.
    pub(crate) const QUADS: usize = 16;
    pub(crate) const ZERO: Block = Block([0; Block::LANES]);

    /// The bytes of `values`, and zeros up to a whole block.
    pub(crate) fn padded<T: Pod>(values: &[T]) -> Vec<Block> {
        let bytes: &[u8] = cast_slice(values);
        let mut blocks = vec![Block::ZERO; bytes.len().div_ceil(size_of::<Block>())];
        cast_slice_mut(&mut blocks)[..bytes.len()].copy_from_slice(bytes);
        blocks
    }
}
