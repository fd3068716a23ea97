//! The head of Yomisuji's own networks: a weighted sum of the accumulators after a squared clipped ReLU (SCReLU).

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use yomisuji_board::Position;

use super::neighbours::{NeighbourSum, NeighbourWeights};
use crate::native::{ATTACK_WIDTH, attack_inputs};
use crate::nnue::simd::{Block, Simd};

const ATTACK_BLOCKS: usize = ATTACK_WIDTH / Block::LANES;

pub(crate) struct Screlu {
    /// The output weights, for the side to move and then for its opponent. Each weight fits 8 bits.
    pub(crate) weights: Vec<Block>,
    /// The rows of the attack inputs. Nearly every move changes several of those, so they are no part of the accumulators.
    pub(crate) attacks: Option<Vec<Block>>,
    /// The weights of the neighbour inputs, and the gain of their sum.
    pub(crate) neighbours: Option<(NeighbourWeights, i64)>,
    /// Centipawns are the sum times this, plus the offset.
    pub(crate) gain: i64,
    pub(crate) offset: i64,
}

impl Screlu {
    /// The bits after the point in the gain and the offset.
    pub(crate) const POINT: u32 = 32;

    /// The value in centipawns.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        accumulators: [&[Block]; 2],
        neighbours: &mut NeighbourSum,
    ) -> i32 {
        let (ours, theirs) = self.weights.split_at(accumulators[0].len());
        let (mut total, mut done) = (Zeroable::zeroed(), 0);
        if let Some(rows) = &self.attacks {
            let sums = with_attacks(simd, rows, position, accumulators);
            total = add_neurons(simd, add_neurons(simd, total, &sums[0], ours), &sums[1], theirs);
            done = ATTACK_BLOCKS;
        }
        for (accumulator, weights) in [(accumulators[0], ours), (accumulators[1], theirs)] {
            total = add_neurons(simd, total, &accumulator[done..], &weights[done..]);
        }
        let sum = cast_slice(&[total]).iter().fold(0, |sum: i32, &lane| sum.wrapping_add(lane));
        let mut output = i64::from(sum) * self.gain + self.offset;
        if let Some((weights, gain)) = &self.neighbours {
            output += i64::from(neighbours.of(position, weights)) * gain;
        }
        (output >> Screlu::POINT) as i32
    }
}

/// The first neurons of both sides, with the rows of the attack inputs added.
#[inline(always)]
fn with_attacks<S: Simd>(
    simd: S,
    rows: &[Block],
    position: &Position,
    accumulators: [&[Block]; 2],
) -> [[Block; ATTACK_BLOCKS]; 2] {
    let first =
        |blocks: &[Block]| *blocks.first_chunk().expect("a network with attack inputs is wide enough");
    let mut sums = [first(accumulators[0]), first(accumulators[1])];
    let rows = rows.as_chunks::<{ 2 * ATTACK_BLOCKS }>().0;
    attack_inputs(
        position,
        #[inline(always)]
        |input| {
            for (sum, &weights) in cast_slice_mut(&mut sums).iter_mut().zip(cast_slice(&rows[input])) {
                *sum = simd.add(*sum, weights);
            }
        },
    );
    sums
}

#[inline(always)]
fn add_neurons<S: Simd>(simd: S, mut total: S::Vector, neurons: &[Block], weights: &[Block]) -> S::Vector {
    for (&values, &weights) in cast_slice(neurons).iter().zip(cast_slice(weights)) {
        total = simd.add_screlu(total, values, weights);
    }
    total
}
