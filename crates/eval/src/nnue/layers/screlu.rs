//! The head of Yomisuji's own networks: a weighted sum of the accumulators after a squared clipped ReLU (SCReLU).

use bytemuck::{Zeroable, cast_slice};

use crate::nnue::simd::{Block, Simd};

pub(crate) struct Screlu {
    /// The side to move's blocks and then its opponent's. Each weight fits 8 bits.
    pub(crate) weights: Vec<Block>,
    /// Centipawns are the sum times this, plus the offset.
    pub(crate) gain: i64,
    pub(crate) offset: i64,
}

impl Screlu {
    /// The bits after the point in the gain and the offset.
    pub(crate) const POINT: u32 = 32;

    /// The value in centipawns.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(&self, simd: S, accumulators: [&[Block]; 2]) -> i32 {
        let (ours, theirs) = self.weights.split_at(accumulators[0].len());
        let mut total: [S::Vector; 1] = Zeroable::zeroed();
        for (accumulator, weights) in [(accumulators[0], ours), (accumulators[1], theirs)] {
            for (&values, &weights) in cast_slice(accumulator).iter().zip(cast_slice(weights)) {
                total[0] = simd.add_screlu(total[0], values, weights);
            }
        }
        let sum = cast_slice(&total).iter().fold(0, |sum: i32, &lane| sum.wrapping_add(lane));
        ((i64::from(sum) * self.gain + self.offset) >> Screlu::POINT) as i32
    }
}
