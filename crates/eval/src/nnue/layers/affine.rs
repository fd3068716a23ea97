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
const MAX_ACTIVATION: i32 = 127;

type Sums<S> = [<S as Simd>::Vector; REGISTERS];

pub(super) struct Affine {
    /// Bytes, by tile, group of inputs, output and input. Each tile ends in a group of zeros.
    weights: Vec<Block>,
    /// Padded with zeros to whole tiles.
    biases: Vec<i32>,
    /// The inputs, in blocks.
    blocks: usize,
    tile: usize,
    /// For the dense way, the number of groups between widenings.
    run: usize,
}

impl Affine {
    /// A layer that reads `blocks` blocks of bytes.
    pub(super) fn new(blocks: usize, biases: &[i32], weight: impl Fn(usize, usize) -> i8) -> Affine {
        let padded = if biases.len() <= 8 { 8 } else { biases.len().next_multiple_of(16) };
        let tile = 32.min(1 << padded.trailing_zeros());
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
        let mut biases = biases.to_vec();
        biases.resize(padded, 0);
        Affine { weights: Block::padded(&weights), biases, blocks, tile, run }
    }

    /// The outputs, with their padding.
    #[inline(always)]
    pub(super) fn outputs(&self) -> usize {
        self.biases.len()
    }

    #[inline(always)]
    pub(super) fn tile(&self) -> usize {
        self.tile
    }

    /// Whether the sparse way is the cheaper one, if about `nonzero` quads are not 0.
    #[inline(always)]
    pub(super) fn prefers_sparse<S: Simd>(&self, nonzero: usize) -> bool {
        let quads = self.blocks * Block::QUADS;
        // Widening a sum costs about as much as a quad does.
        let dense =
            if S::SUMS_ARE_WIDE { 3 * quads / 2 } else { quads + (quads >> (self.run / 2).trailing_zeros()) };
        self.tile > 8 && 5 * nonzero < 2 * dense
    }

    /// The sums of one tile. `TILE` is the layer's own. The sparse way needs the non-zero quads listed.
    #[inline(always)]
    pub(super) fn sums<S: Simd, const TILE: usize>(
        &self,
        simd: S,
        tile: usize,
        inputs: &Activations,
        is_sparse: bool,
    ) -> [i32; TILE] {
        let registers = TILE.max(16) / S::LANES;
        let groups = self.blocks * if TILE == 8 { Block::QUADS / 2 } else { Block::QUADS };
        let weights =
            &cast_slice(&self.weights)[tile * (groups + 1) * registers..][..(groups + 1) * registers];
        let totals = if TILE == 8 {
            let pairs = &cast_slice(inputs.blocks())[..groups];
            self.sum_dense(
                simd,
                registers,
                pairs,
                weights,
                #[inline(always)]
                |pair| simd.splat_pair(pair),
            )
        } else if is_sparse {
            sum_sparse(simd, registers, &cast_slice(inputs.blocks())[..groups + 1], inputs.nonzero(), weights)
        } else {
            let quads = &cast_slice(inputs.blocks())[..groups];
            self.sum_dense(
                simd,
                registers,
                quads,
                weights,
                #[inline(always)]
                |quad| simd.splat(quad),
            )
        };
        let (totals, mut sums): (&[i32], [i32; TILE]) =
            (cast_slice(&totals), self.biases.as_chunks().0[tile]);
        for at in 0..TILE {
            let total = if TILE == 8 { totals[2 * at].wrapping_add(totals[2 * at + 1]) } else { totals[at] };
            sums[at] = sums[at].wrapping_add(total);
        }
        sums
    }

    #[inline(always)]
    fn sum_dense<S: Simd, G: Pod>(
        &self,
        simd: S,
        registers: usize,
        groups: &[G],
        weights: &[S::Vector],
        splat: impl Fn(G) -> S::Vector,
    ) -> Sums<S> {
        if S::SUMS_ARE_WIDE && registers <= 2 {
            // A wide product takes longer, so more must be under way at once.
            sum_runs::<S, G, 4>(simd, registers, groups.len(), groups, weights, splat)
        } else if !S::SUMS_ARE_WIDE && self.run == 2 {
            sum_runs::<S, G, 2>(simd, registers, 2, groups, weights, splat)
        } else {
            let run = if S::SUMS_ARE_WIDE { groups.len() } else { self.run };
            sum_runs::<S, G, 2>(simd, registers, run, groups, weights, splat)
        }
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
fn sum_runs<S: Simd, G: Pod, const CHAINS: usize>(
    simd: S,
    registers: usize,
    run: usize,
    mut groups: &[G],
    mut weights: &[S::Vector],
    splat: impl Fn(G) -> S::Vector,
) -> Sums<S> {
    let mut sums: Sums<S> = Zeroable::zeroed();
    while groups.len() >= run && weights.len() >= run * registers {
        let mut partials: [Sums<S>; CHAINS] = Zeroable::zeroed();
        let turns = groups[..run].as_chunks::<CHAINS>().0;
        for (turn, rows) in turns.iter().zip(weights[..run * registers].chunks_exact(CHAINS * registers)) {
            for chain in 0..CHAINS {
                let inputs = splat(turn[chain]);
                for at in 0..registers {
                    partials[chain][at] =
                        simd.multiply_add(partials[chain][at], inputs, rows[chain * registers + at]);
                }
            }
        }
        (groups, weights) = (&groups[run..], &weights[run * registers..]);
        for partial in &partials {
            for at in 0..registers {
                sums[at] = simd.settle(sums[at], partial[at]);
            }
        }
    }
    sums
}

#[inline(always)]
fn sum_sparse<S: Simd>(
    simd: S,
    registers: usize,
    quads: &[u32],
    nonzero: &[[u32; Activations::STEP]],
    weights: &[S::Vector],
) -> Sums<S> {
    let chains = if S::SUMS_ARE_WIDE { Activations::STEP.min(REGISTERS / registers) } else { 1 };
    let mut sums: [Sums<S>; Activations::STEP] = Zeroable::zeroed();
    for step in nonzero {
        for turn in 0..Activations::STEP {
            let (quad, sums) = (step[turn] as usize, &mut sums[turn % chains]);
            let (inputs, weights) = (simd.splat(quads[quad]), row(weights, registers, quad));
            for at in 0..registers {
                sums[at] = simd.dot(sums[at], inputs, weights[at]);
            }
        }
    }
    let [mut totals, others @ ..] = sums;
    for other in &others[..chains - 1] {
        for at in 0..registers {
            totals[at] = simd.settle(totals[at], other[at]);
        }
    }
    totals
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
