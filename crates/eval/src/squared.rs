//! The head of Yomisuji's own networks: a weighted sum of the clipped and squared accumulators.

use bytemuck::{Zeroable, cast_slice};

use crate::simd::{Block, Simd};

/// The sum over both accumulators of each value, less its guard bits, clipped to 0..=255 and squared, times
/// its weight. It wraps.
///
/// `weights` holds the side to move's blocks and then its opponent's, and each weight fits 8 bits.
#[inline(always)]
pub(crate) fn weighted_squares<S: Simd>(simd: S, sums: [&[Block]; 2], weights: &[Block]) -> i32 {
    let (ours, theirs) = weights.split_at(sums[0].len());
    let mut total: [S::Vector; 1] = Zeroable::zeroed();
    for (sums, weights) in [(sums[0], ours), (sums[1], theirs)] {
        for (&values, &weights) in cast_slice(sums).iter().zip(cast_slice(weights)) {
            total[0] = simd.add_squares(total[0], values, weights);
        }
    }
    cast_slice(&total).iter().fold(0, |sum: i32, &lane| sum.wrapping_add(lane))
}
