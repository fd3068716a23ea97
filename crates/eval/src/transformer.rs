//! A network's first layer: one row of weights for each input.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;
use yomisuji_board::{Color, Square};

use crate::features::INPUTS;
use crate::simd::Block;

const HUGE_PAGE: usize = 2 << 20;

/// The rows of every input, once or for each square of the own king. Rows are padded with zeros to whole
/// blocks.
pub(crate) struct Transformer {
    memory: MmapMut,
    /// Where the rows start in `memory`: at a huge page, since they are read at random.
    start: usize,
    biases: Vec<Block>,
    by_king: bool,
}

impl Transformer {
    /// A transformer with one neuron for each bias, and rows of zeros.
    pub(crate) fn new(biases: &[i16], by_king: bool) -> io::Result<Transformer> {
        let biases = Block::padded(biases);
        let bytes = if by_king { Square::COUNT } else { 1 } * INPUTS * size_of_val(&biases[..]);
        let memory = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let start = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Transformer { memory, start, biases, by_king })
    }

    /// The length of a row, in blocks.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.biases.len()
    }

    pub(crate) fn biases(&self) -> &[Block] {
        &self.biases
    }

    /// Whether the rows depend on the square of the own king.
    #[inline(always)]
    pub(crate) fn by_king(&self) -> bool {
        self.by_king
    }

    /// Which set of rows serves the side `view`, whose king stands on `king`.
    #[inline(always)]
    pub(crate) fn bucket(&self, view: Color, king: Square) -> usize {
        if self.by_king { king.seen_by(view).index() } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn rows(&self, bucket: usize) -> Rows<'_> {
        let bytes = INPUTS * size_of_val(self.biases());
        Rows { all: cast_slice(&self.memory[self.start + bucket * bytes..][..bytes]), blocks: self.blocks() }
    }

    /// One row with its padding, for a loader to fill.
    pub(crate) fn row_mut(&mut self, bucket: usize, input: usize) -> &mut [i16] {
        let bytes = size_of_val(self.biases());
        cast_slice_mut(&mut self.memory[self.start + (bucket * INPUTS + input) * bytes..][..bytes])
    }
}

/// The rows of one bucket.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    all: &'a [Block],
    blocks: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub(crate) fn get(self, input: usize) -> &'a [Block] {
        &self.all[input * self.blocks..][..self.blocks]
    }
}
