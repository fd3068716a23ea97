//! The first hidden layer: an affine map from many bytes to a few 32-bit sums.
//!
//! Inputs are taken four at a time, as a *quad*, and outputs a *tile* at a time, as many as fit the
//! registers. There are two ways to sum, with the same result:
//!
//! - The sparse way skips the quads that are all 0.
//! - The dense way visits every quad, but widens its 16-bit sums only now and then. That halves the
//!   multiplications. The weights tell how long it may wait, whatever the inputs are.
//!
//! Eight outputs would fill only half of the widest vector. So they are summed as sixteen, two quads at a time,
//! and always the dense way.

use bytemuck::{Pod, Zeroable, cast_slice};

use super::activation::Activations;
use crate::nnue::simd::{Block, Simd};

/// The vectors that the widest tile needs with the narrowest kernel.
const REGISTERS: usize = 8;
pub(super) const MAX_ACTIVATION: i32 = 127;

pub(super) type Sums<S> = [<S as Simd>::Vector; REGISTERS];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    /// The inputs, in blocks.
    pub(super) blocks: usize,
    /// The outputs, padded to whole tiles.
    pub(super) outputs: usize,
}

impl Size {
    #[inline(always)]
    pub(super) fn tile(self) -> usize {
        32.min(1 << self.outputs.trailing_zeros())
    }
}

pub(super) struct Affine {
    /// The weights as bytes, by tile, group of inputs, output and input. Each tile ends in a group of zeros.
    weights: Vec<Block>,
    /// The biases as 32-bit numbers, in the lanes of their sums.
    biases: Vec<Block>,
    size: Size,
    /// For the dense way, the number of groups between widenings.
    run: usize,
}

impl Affine {
    /// A layer that reads `blocks` blocks of bytes.
    pub(super) fn new(blocks: usize, biases: &[i32], weight: impl Fn(usize, usize) -> i8) -> Affine {
        let padded = if biases.len() <= 8 { 8 } else { biases.len().next_multiple_of(16) };
        let size = Size { blocks, outputs: padded };
        let tile = size.tile();
        let (inputs, group) = (blocks * size_of::<Block>(), if tile == 8 { 8 } else { 4 });

        let mut weights = vec![0; padded * (inputs + group)];
        for (output, input) in
            (0..biases.len()).flat_map(|output| (0..inputs).map(move |input| (output, input)))
        {
            let row = output / tile * (inputs / group + 1) + input / group;
            weights[(row * tile + output % tile) * group + input % group] = weight(output, input);
        }
        let fits = |run: usize| {
            let mut tiles = weights.chunks(tile * (inputs + group));
            (inputs / group).is_multiple_of(run)
                && tiles.all(|weights| fits_16_bits(weights, tile * group, run))
        };
        let mut run = 2;
        while fits(2 * run) {
            run *= 2;
        }
        let mut lanes = vec![0; padded * group / 4];
        lanes.iter_mut().step_by(group / 4).zip(biases).for_each(|(lane, &bias)| *lane = bias);
        Affine { weights: Block::padded(&weights), biases: Block::padded(&lanes), size, run }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// Whether the sparse way is the cheaper one, if about `nonzero` quads are not 0.
    #[inline(always)]
    pub(super) fn prefers_sparse<S: Simd>(&self, nonzero: usize) -> bool {
        let quads = self.size.blocks * Block::QUADS;
        // Widening a sum costs about as much as a quad does.
        let dense =
            if S::SUMS_ARE_WIDE { 3 * quads / 2 } else { quads + (quads >> (self.run / 2).trailing_zeros()) };
        self.size.outputs > 8 && 5 * nonzero < 2 * dense
    }

    /// The sums of one tile. `TILE` and `size` are the layer's own: a caller that knows them as constants gets
    /// shorter code. The sparse way needs the non-zero quads listed.
    #[inline(always)]
    pub(super) fn sums<S: Simd, const TILE: usize>(
        &self,
        simd: S,
        size: Size,
        tile: usize,
        inputs: &Activations,
        is_sparse: bool,
    ) -> [i32; TILE] {
        let registers = TILE.max(16) / S::LANES;
        let groups = size.blocks * if TILE == 8 { Block::QUADS / 2 } else { Block::QUADS };
        let weights =
            &cast_slice(&self.weights)[tile * (groups + 1) * registers..][..(groups + 1) * registers];
        let mut totals: Sums<S> = Zeroable::zeroed();
        totals[..registers].copy_from_slice(&cast_slice(&self.biases)[tile * registers..][..registers]);
        let sums = &mut totals[..registers];
        if TILE == 8 {
            self.sum_dense::<S, u64>(simd, &cast_slice(inputs.blocks())[..groups], weights, sums);
        } else if is_sparse {
            sum_sparse(simd, &cast_slice(inputs.blocks())[..groups + 1], inputs.nonzero(), weights, sums);
        } else {
            self.sum_dense::<S, u32>(simd, &cast_slice(inputs.blocks())[..groups], weights, sums);
        }
        if TILE == 8 {
            let pairs: &[u64] = cast_slice(&totals);
            std::array::from_fn(|at| pairs[at].wrapping_add(pairs[at] >> 32) as i32)
        } else {
            cast_slice(&totals).as_chunks().0[0]
        }
    }

    #[inline(always)]
    fn sum_dense<S: Simd, G: Group>(
        &self,
        simd: S,
        groups: &[G],
        weights: &[S::Vector],
        sums: &mut [S::Vector],
    ) {
        if S::SUMS_ARE_WIDE && sums.len() == 1 {
            // A wide product takes longer, so more must be under way at once.
            sum_runs::<S, G, 4>(simd, groups.len(), groups, weights, sums);
        } else if S::SUMS_ARE_WIDE {
            sum_runs::<S, G, 2>(simd, groups.len(), groups, weights, sums);
        } else if self.run == 2 {
            // Most trained networks have this run, and as a constant it needs no inner loop.
            sum_runs::<S, G, 2>(simd, 2, groups, weights, sums);
        } else {
            sum_runs::<S, G, 2>(simd, self.run, groups, weights, sums);
        }
    }
}

/// A group of inputs, which is one quad or two.
trait Group: Pod {
    fn splat<S: Simd>(self, simd: S) -> S::Vector;
}

impl Group for u32 {
    #[inline(always)]
    fn splat<S: Simd>(self, simd: S) -> S::Vector {
        simd.splat(self)
    }
}

impl Group for u64 {
    #[inline(always)]
    fn splat<S: Simd>(self, simd: S) -> S::Vector {
        simd.splat_pair(self)
    }
}

/// Whether no input can overflow a 16-bit sum of [`sum_runs`] with two chains, if a group has `row` weights.
fn fits_16_bits(weights: &[i8], row: usize, run: usize) -> bool {
    weights.chunks_exact(row * run).all(|run| {
        // Two groups have `row` pairs of weights, and each pair goes to a sum of its own.
        (0..row).all(|lane| {
            let summed =
                run.as_chunks::<2>().0[lane..].iter().step_by(row).flatten().map(|&weight| i32::from(weight));
            let (gains, losses) =
                summed.fold((0, 0), |(up, down), weight| (up + weight.max(0), down - weight.min(0)));
            gains.max(losses) * MAX_ACTIVATION <= i16::MAX.into()
        })
    })
}

/// The groups take turns among `CHAINS` partial sums, so that none waits for the one before.
#[inline(always)]
fn sum_runs<S: Simd, G: Group, const CHAINS: usize>(
    simd: S,
    run: usize,
    mut groups: &[G],
    mut weights: &[S::Vector],
    sums: &mut [S::Vector],
) {
    let registers = sums.len();
    while groups.len() >= run && weights.len() >= run * registers {
        let mut partials: [Sums<S>; CHAINS] = Zeroable::zeroed();
        let turns = groups[..run].as_chunks::<CHAINS>().0;
        for (turn, rows) in turns.iter().zip(weights[..run * registers].chunks_exact(CHAINS * registers)) {
            for chain in 0..CHAINS {
                let inputs = turn[chain].splat(simd);
                for at in 0..registers {
                    partials[chain][at] =
                        simd.multiply_add(partials[chain][at], inputs, rows[chain * registers + at]);
                }
            }
        }
        (groups, weights) = (&groups[run..], &weights[run * registers..]);
        settle(simd, &partials, sums);
    }
}

#[inline(always)]
fn sum_sparse<S: Simd>(
    simd: S,
    quads: &[u32],
    nonzero: &[[u32; Activations::STEP]],
    weights: &[S::Vector],
    sums: &mut [S::Vector],
) {
    let registers = sums.len();
    let chains = Activations::STEP.min(REGISTERS / registers);
    let mut partials: [Sums<S>; Activations::STEP] = Zeroable::zeroed();
    for step in nonzero {
        for turn in 0..Activations::STEP {
            let (quad, partial) = (step[turn] as usize, &mut partials[turn % chains]);
            let (inputs, weights) = (simd.splat(quads[quad]), row(weights, registers, quad));
            for at in 0..registers {
                if S::SUMS_ARE_WIDE {
                    partial[at] = simd.multiply_add(partial[at], inputs, weights[at]);
                } else {
                    sums[at] = simd.dot(sums[at], inputs, weights[at]);
                }
            }
        }
    }
    if S::SUMS_ARE_WIDE {
        settle(simd, &partials[..chains], sums);
    }
}

#[inline(always)]
fn settle<S: Simd>(simd: S, partials: &[Sums<S>], sums: &mut [S::Vector]) {
    for partial in partials {
        for at in 0..sums.len() {
            sums[at] = simd.settle(sums[at], partial[at]);
        }
    }
}

/// The weights of one quad. Seen as arrays they are as many as the quads, so one bounds check serves both.
#[inline(always)]
fn row<V>(weights: &[V], registers: usize, quad: usize) -> &[V] {
    match registers {
        1 => &weights.as_chunks::<1>().0[quad],
        2 => &weights.as_chunks::<2>().0[quad],
        4 => &weights.as_chunks::<4>().0[quad],
        _ => &weights.as_chunks::<REGISTERS>().0[quad],
    }
}
