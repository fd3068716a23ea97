//! The head of YaneuraOu's networks: two hidden layers and an output.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::affine::{Affine, Size};
use crate::simd::{Block, Simd};

/// The widest hidden layer.
pub(crate) const MAX_HIDDEN: usize = 128;

/// The layers of 256x2-32-32, which most networks have. They get code of their own.
const USUAL: [Size; 2] = [Size { inputs: 512, outputs: 32 }, Size { inputs: 32, outputs: 32 }];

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
        match [self.first.size(), self.second.size()] {
            USUAL => self.output_with(simd, USUAL, sums, scratch),
            sizes => self.output_with(simd, sizes, sums, scratch),
        }
    }

    #[inline(always)]
    fn output_with<S: Simd>(
        &self,
        simd: S,
        sizes: [Size; 2],
        sums: [&[Block]; 2],
        scratch: &mut [Block],
    ) -> i32 {
        let blocks = sizes[0].inputs / size_of::<Block>();
        let mut hidden: [Hidden; 2] = [[Block::ZERO; _]; 2];
        let [first, second] = &mut hidden;
        clip(simd.narrow(), [&sums[0][..blocks], &sums[1][..blocks]], &mut scratch[..blocks]);
        self.first.apply(simd, sizes[0], scratch, first);
        self.second.apply(simd, sizes[1], first, second);

        let mut output = self.output_bias;
        let inputs = &cast_slice::<Block, [u8; 32]>(second)[..sizes[1].outputs.div_ceil(32)];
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
fn clip<S: Simd>(simd: S, sums: [&[Block]; 2], bytes: &mut [Block]) {
    let (ours, theirs) = cast_slice_mut::<Block, [u8; Block::LANES]>(bytes).split_at_mut(sums[0].len());
    for at in 0..sums[0].len() {
        (ours[at], theirs[at]) = (simd.clip(&sums[0][at]), simd.clip(&sums[1][at]));
    }
}
