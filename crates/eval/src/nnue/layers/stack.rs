//! A layer stack of YaneuraOu's networks: two hidden layers and an output.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::activation::{Activations, Family, source};
use super::affine::{Affine, MAX_ACTIVATION, Size, Sums};
use crate::nnue::simd::{Block, Simd};

/// The widest hidden layer.
pub(crate) const MAX_HIDDEN: usize = 128;
/// The second layer's outputs are summed this many at a time.
const TILE: usize = 32;
const WEIGHT_SHIFT: u32 = 6;

/// A layer as a file has it.
pub(crate) struct Layer<'a> {
    pub(crate) biases: Vec<i32>,
    /// For each output, a weight for each input and then padding.
    pub(crate) weights: &'a [i8],
}

impl Layer<'_> {
    pub(crate) fn rows(&self) -> std::slice::Chunks<'_, i8> {
        self.weights.chunks(self.weights.len() / self.biases.len())
    }
}

/// The sizes on which the code of a stack depends.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Plan {
    family: Family,
    first: Size,
    /// The tiles of the second layer.
    tiles: usize,
}

/// The layout of 256x2-32-32, which most small networks have. It gets code of its own, with few loops.
const USUAL: Plan = Plan { family: Family::Classic, first: Size { blocks: 8, outputs: 32 }, tiles: 1 };

pub(crate) struct Stack {
    plan: Plan,
    first: Affine,
    /// The output of the first layer that skips the others, and is added to the result.
    shortcut: Option<usize>,
    /// The second layer's bytes, by tile, quad, output and input.
    second_weights: Vec<Block>,
    /// For each tile, the second layer's biases and then the output's weights, as 32-bit numbers.
    tiles: Vec<Block>,
    output_bias: i32,
}

impl Stack {
    /// The stack of a transformer of this `width`. The first `hidden` outputs of its first layer go to the second,
    /// and one more is the shortcut.
    pub(crate) fn new(
        family: Family,
        width: usize,
        hidden: usize,
        [first, second, output]: &[Layer<'_>; 3],
    ) -> Stack {
        let (activations, rows) = (family.activations(width), Vec::from_iter(first.rows()));
        let affine = Affine::new(activations.div_ceil(Block::LANES), &first.biases, |output, place| {
            let (perspective, number) = source(place);
            if number < activations { rows[output][perspective * activations + number] } else { 0 }
        });

        let plan = Plan { family, first: affine.size(), tiles: second.biases.len().div_ceil(TILE) };
        let (tile, copies) = (plan.first.tile(), copies(family));
        let (inputs, tiles) = (copies * plan.first.outputs, plan.tiles);
        let (mut weights, mut tiles) = (vec![0; tiles * TILE * inputs], vec![[[0; TILE]; 2]; tiles]);
        for (neuron, row) in second.rows().enumerate() {
            for (input, &weight) in row[..copies * hidden].iter().enumerate() {
                let (copy, number) = (input / hidden, input % hidden);
                let place = (number / tile * copies + copy) * tile + number % tile;
                weights[((neuron / TILE * inputs / 4 + place / 4) * TILE + neuron % TILE) * 4 + place % 4] =
                    weight;
            }
            let [biases, output_weights] = &mut tiles[neuron / TILE];
            (biases[neuron % TILE], output_weights[neuron % TILE]) =
                (second.biases[neuron], output.weights[neuron].into());
        }
        let shortcut = (hidden < first.biases.len()).then_some(hidden);
        Stack {
            plan,
            first: affine,
            shortcut,
            second_weights: Block::padded(&weights),
            tiles: Block::padded(&tiles),
            output_bias: output.biases[0],
        }
    }

    /// How many quads of the activations of these accumulators are not 0.
    #[inline(always)]
    pub(crate) fn count_nonzero<S: Simd>(
        &self,
        simd: S,
        accumulators: [&[Block]; 2],
        activations: &mut Activations,
    ) -> usize {
        activations.compute::<S, true>(simd, self.plan.family, accumulators);
        activations.nonzero_count()
    }

    /// The output before it is scaled. `nonzero` is what [`count_nonzero`](Self::count_nonzero) usually gives.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(
        &self,
        simd: S,
        accumulators: [&[Block]; 2],
        nonzero: usize,
        activations: &mut Activations,
    ) -> i32 {
        let is_sparse = self.first.prefers_sparse::<S>(nonzero);
        match self.plan {
            USUAL => {
                self.run(simd, USUAL, [&accumulators[0][..8], &accumulators[1][..8]], is_sparse, activations)
            }
            plan => self.run(simd, plan, accumulators, is_sparse, activations),
        }
    }

    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        plan: Plan,
        accumulators: [&[Block]; 2],
        is_sparse: bool,
        activations: &mut Activations,
    ) -> i32 {
        if is_sparse {
            activations.compute::<S, true>(simd, plan.family, accumulators);
        } else {
            activations.compute::<S, false>(simd, plan.family, accumulators);
        }
        let mut hidden = [Block::ZERO; 2 * MAX_HIDDEN / size_of::<Block>()];
        let bytes = cast_slice_mut(&mut hidden);
        let shortcut = match plan.first.tile() {
            32 => self.first_layer::<S, 32>(simd, plan, activations, is_sparse, bytes),
            16 => self.first_layer::<S, 16>(simd, plan, activations, is_sparse, bytes),
            _ => self.first_layer::<S, 8>(simd, plan, activations, is_sparse, bytes),
        };
        let quads = &cast_slice(&hidden)[..copies(plan.family) * plan.first.outputs / 4];
        self.last_layers(simd, plan.tiles, quads).wrapping_add(self.output_bias).wrapping_add(shortcut)
    }

    /// Writes the activations of each tile, for SFNN its squares first, and returns the shortcut.
    #[inline(always)]
    fn first_layer<S: Simd, const N: usize>(
        &self,
        simd: S,
        plan: Plan,
        inputs: &Activations,
        is_sparse: bool,
        bytes: &mut [u8],
    ) -> i32 {
        let (outputs, mut shortcut) = (bytes.as_chunks_mut::<N>().0, 0);
        for tile in 0..plan.first.outputs / N {
            let sums = self.first.sums::<S, N>(simd, plan.first, tile, inputs, is_sparse);
            if plan.family == Family::Sfnn {
                for at in 0..N {
                    (outputs[2 * tile][at], outputs[2 * tile + 1][at]) =
                        (square(sums[at]) as u8, crelu(sums[at]) as u8);
                }
                // The shortcut is in the last tile.
                shortcut = self.shortcut.map_or(0, |output| sums[output % N]);
            } else {
                for at in 0..N {
                    outputs[tile][at] = crelu(sums[at]) as u8;
                }
            }
        }
        shortcut
    }

    #[inline(always)]
    fn last_layers<S: Simd>(&self, simd: S, tiles: usize, quads: &[u32]) -> i32 {
        let (registers, mut totals) = (TILE / S::LANES, [0; TILE]);
        for (tile, [biases, output_weights]) in
            cast_slice::<Block, [[i32; TILE]; 2]>(&self.tiles)[..tiles].iter().enumerate()
        {
            let weights = &cast_slice(&self.second_weights)[tile * quads.len() * registers..]
                [..quads.len() * registers];
            let mut sums: Sums<S> = Zeroable::zeroed();
            cast_slice_mut(&mut sums)[..TILE].copy_from_slice(biases);
            for (&quad, row) in quads.iter().zip(weights.chunks_exact(registers)) {
                let inputs = simd.splat(quad);
                for at in 0..registers {
                    sums[at] = simd.dot(sums[at], inputs, row[at]);
                }
            }
            let sums: &[i32] = cast_slice(&sums);
            for at in 0..TILE {
                // Factors of 16 bits are quicker to multiply.
                totals[at] += i32::from(crelu(sums[at]) as i16) * i32::from(output_weights[at] as i16);
            }
        }
        totals.iter().sum()
    }
}

/// How many activations each output of the first layer has.
#[inline(always)]
fn copies(family: Family) -> usize {
    if family == Family::Sfnn { 2 } else { 1 }
}

/// Clipped ReLU.
#[inline(always)]
fn crelu(sum: i32) -> i32 {
    (sum >> WEIGHT_SHIFT).clamp(0, MAX_ACTIVATION)
}

/// The square on the scale of [`crelu`], and clipped likewise. A negative sum is squared too.
#[inline(always)]
fn square(sum: i32) -> i32 {
    const LARGEST: i32 = (128 << WEIGHT_SHIFT) - 1;
    let sum = sum.clamp(-LARGEST, LARGEST);
    (sum * sum) >> (2 * WEIGHT_SHIFT + 7)
}
