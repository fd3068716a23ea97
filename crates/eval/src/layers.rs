//! The head of YaneuraOu's networks: two hidden layers and an output.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::affine::{Affine, MAX_ACTIVATION};
use crate::simd::{Block, Simd};

/// The widest hidden layer.
pub(crate) const MAX_HIDDEN: usize = 128;

type Hidden = [Block; MAX_HIDDEN / size_of::<Block>()];

pub(crate) struct Layers {
    pub(crate) first: Affine,
    pub(crate) second: Affine,
    /// Padded with zeros to a multiple of 32.
    pub(crate) output_weights: Vec<i8>,
    pub(crate) output_bias: i32,
}

impl Layers {
    /// The output before it is scaled. `scratch` is as long as one accumulator.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(&self, simd: S, sums: [&[Block]; 2], scratch: &mut [Block]) -> i32 {
        let mut hidden: [Hidden; 2] = [[Block::ZERO; _]; 2];
        let [first, second] = &mut hidden;
        clip(sums, scratch);
        self.first.apply(simd, scratch, first);
        self.second.apply(simd, first, second);

        let mut output = self.output_bias;
        let inputs = cast_slice::<Block, [u8; 32]>(second);
        for (inputs, weights) in inputs.iter().zip(self.output_weights.as_chunks::<32>().0) {
            for at in 0..32 {
                output = output.wrapping_add(i32::from(inputs[at]) * i32::from(weights[at]));
            }
        }
        output
    }
}

/// Turns both accumulators into the bytes that the first layer reads.
#[inline(always)]
pub(crate) fn clip(sums: [&[Block]; 2], bytes: &mut [Block]) {
    let (ours, theirs) = cast_slice_mut::<Block, [u8; Block::LANES]>(bytes).split_at_mut(sums[0].len());
    for (bytes, sums) in [(ours, sums[0]), (theirs, sums[1])] {
        for (bytes, sums) in bytes.iter_mut().zip(sums) {
            for (byte, sum) in bytes.iter_mut().zip(sums.0) {
                *byte = sum.clamp(0, MAX_ACTIVATION) as u8;
            }
        }
    }
}
