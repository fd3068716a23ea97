//! A hidden layer: bytes in, an affine map, a clipped ReLU, bytes out.
//!
//! Inputs are taken four at a time, as a *quad*, and outputs a *tile* at a time, as many as fit the
//! registers. There are two ways to sum, with the same result:
//!
//! - The sparse way skips the quads that are all 0.
//! - The dense way visits every quad, but widens its 16-bit sums only now and then. That halves the
//!   multiplications. The weights tell how long it may wait, whatever the inputs are.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::simd::{Block, Simd};

const MAX_TILE: usize = 32;
/// The vectors that the widest tile needs with the narrowest kernel.
const REGISTERS: usize = 8;
const WEIGHT_SHIFT: u32 = 6;
const MAX_ACTIVATION: i16 = 127;

type Sums<S> = [<S as Simd>::Vector; REGISTERS];

/// The inputs and outputs of a layer, with their padding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) inputs: usize,
    pub(crate) outputs: usize,
}

impl Size {
    #[inline(always)]
    fn quads(self) -> usize {
        self.inputs / 4
    }

    #[inline(always)]
    fn tile(self) -> usize {
        MAX_TILE.min(1 << self.outputs.trailing_zeros())
    }
}

pub(crate) struct Affine {
    /// Bytes, by tile, quad, output and input.
    weights: Vec<Block>,
    /// 32-bit numbers.
    biases: Vec<Block>,
    size: Size,
    /// For the dense way, the number of quads between widenings; none for the sparse way.
    run: Option<usize>,
}

impl Affine {
    /// A dense layer. Its `inputs` are a multiple of 8, and its outputs are padded with zeros to one.
    pub(crate) fn new(inputs: usize, biases: &[i32], weight: impl Fn(usize, usize) -> i8) -> Affine {
        let size = Size { inputs, outputs: biases.len().next_multiple_of(8) };
        let (quads, tile) = (size.quads(), size.tile());
        let weight =
            |output: usize, input: usize| if output < biases.len() { weight(output, input) } else { 0 };

        let mut weights: Vec<i8> = Vec::new();
        for (first, quad) in
            (0..size.outputs).step_by(tile).flat_map(|first| (0..quads).map(move |quad| (first, quad)))
        {
            weights.extend((0..4 * tile).map(|at| weight(first + at / 4, 4 * quad + at % 4)));
        }
        let mut run = 2;
        while quads.is_multiple_of(2 * run) && fits_16_bits(&weights, tile, 2 * run) {
            run *= 2;
        }
        let (weights, biases) = (Block::padded(&weights), Block::padded(biases));
        Affine { weights, biases, size, run: Some(run) }
    }

    /// Takes the sparse way if it is the cheaper one for inputs like `sample`, which fill whole blocks.
    pub(crate) fn suit(&mut self, sample: &[u8]) {
        let (active, quads) = (sample.chunks(4).filter(|&quad| quad != [0; 4]).count(), self.size.quads());
        // Widening a sum costs about as much as a quad does.
        if self.run.is_some_and(|run| 5 * active < 2 * (quads + 2 * quads / run)) {
            self.run = None;
        }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// `size` is the layer's own. A caller that knows it as a constant gets shorter code.
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, size: Size, inputs: &[Block], outputs: &mut [Block]) {
        let (quads, outputs) =
            (&cast_slice(inputs)[..size.quads()], &mut cast_slice_mut(outputs)[..size.outputs]);
        match size.tile() {
            32 => self.apply_tiles::<S, 32>(simd, quads, outputs),
            16 => self.apply_tiles::<S, 16>(simd, quads, outputs),
            _ => self.apply_tiles::<S::Narrow, 8>(simd.narrow(), quads, outputs),
        }
    }

    #[inline(always)]
    fn apply_tiles<S: Simd, const TILE: usize>(&self, simd: S, quads: &[u32], outputs: &mut [u8]) {
        let registers = TILE / S::LANES;
        for tile in 0..outputs.len() / TILE {
            let weights =
                &cast_slice(&self.weights)[tile * quads.len() * registers..][..quads.len() * registers];
            let mut sums: Sums<S> = Zeroable::zeroed();
            sums[..registers].copy_from_slice(&cast_slice(&self.biases)[tile * registers..][..registers]);
            match self.run {
                Some(run) => sum_dense(simd, registers, run, quads, weights, &mut sums),
                None => sum_sparse(simd, registers, quads, weights, &mut sums),
            }
            let (sums, outputs): (&[i32], _) = (cast_slice(&sums), &mut outputs[tile * TILE..][..TILE]);
            for at in 0..TILE {
                outputs[at] = (sums[at] >> WEIGHT_SHIFT).clamp(0, MAX_ACTIVATION.into()) as u8;
            }
        }
    }
}

/// Whether no input can overflow a 16-bit sum of [`sum_dense`] with this `run`.
fn fits_16_bits(weights: &[i8], tile: usize, run: usize) -> bool {
    let lanes = 4 * tile;
    weights.chunks(2 * lanes * (run / 2)).all(|run| {
        (0..lanes).all(|lane| {
            let summed = run.as_chunks::<2>().0[lane..]
                .iter()
                .step_by(lanes)
                .flatten()
                .map(|&weight| i32::from(weight));
            let (gains, losses) =
                summed.fold((0, 0), |(up, down), weight| (up + weight.max(0), down - weight.min(0)));
            gains.max(losses) * i32::from(MAX_ACTIVATION) <= i16::MAX.into()
        })
    })
}

#[inline(always)]
fn sum_dense<S: Simd>(
    simd: S,
    registers: usize,
    run: usize,
    quads: &[u32],
    weights: &[S::Vector],
    sums: &mut Sums<S>,
) {
    let (run, mut quads, mut weights) = (if S::SUMS_ARE_WIDE { quads.len() } else { run }, quads, weights);
    while !quads.is_empty() {
        // Even and odd quads have sums of their own, so that none waits for the one before.
        let mut partials: [Sums<S>; 2] = Zeroable::zeroed();
        let pairs = quads[..run].as_chunks::<2>().0;
        for (pair, rows) in pairs.iter().zip(weights[..run * registers].chunks_exact(2 * registers)) {
            for half in 0..2 {
                let inputs = simd.splat(pair[half]);
                for at in 0..registers {
                    partials[half][at] =
                        simd.multiply_add(partials[half][at], inputs, rows[half * registers + at]);
                }
            }
        }
        (quads, weights) = (&quads[run..], &weights[run * registers..]);
        for at in 0..registers {
            sums[at] = simd.settle(simd.settle(sums[at], partials[0][at]), partials[1][at]);
        }
    }
}

#[inline(always)]
fn sum_sparse<S: Simd>(simd: S, registers: usize, quads: &[u32], weights: &[S::Vector], sums: &mut Sums<S>) {
    for (chunk, quads) in quads.chunks(64).enumerate() {
        let (weights, mut active) = (&weights[64 * chunk * registers..], 0);
        for (at, &vector) in cast_slice::<u32, S::Vector>(quads).iter().enumerate() {
            active |= simd.nonzero(vector) << (at * S::LANES);
        }
        while active != 0 {
            let quad = active.trailing_zeros() as usize;
            let (inputs, weights) = (simd.splat(quads[quad]), &weights[quad * registers..][..registers]);
            for at in 0..registers {
                sums[at] = simd.settle(sums[at], simd.multiply_add(Zeroable::zeroed(), inputs, weights[at]));
            }
            active &= active - 1;
        }
    }
}
