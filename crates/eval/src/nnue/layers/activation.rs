//! From both accumulators to the bytes that the first hidden layer reads.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::nnue::simd::{Block, Simd};

/// The two families of YaneuraOu's networks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    /// Every activation is a clipped ReLU (CReLU).
    Classic,
    /// The two halves of an accumulator are clipped and multiplied pairwise, and the first hidden layer passes on
    /// the square of each output beside its CReLU.
    Sfnn,
}

impl Family {
    /// How many activations one perspective has.
    pub(crate) fn activations(self, width: usize) -> usize {
        if self == Family::Sfnn { width / 2 } else { width }
    }
}

/// Whose activation is at this place of the bytes (0 for the side to move), and its number there. The two
/// perspectives take turns in runs of eight, which is how every kernel packs them with no shuffle.
pub(super) fn source(place: usize) -> (usize, usize) {
    (place / 8 % 2, place / 16 * 8 + place % 8)
}

/// One thread's room for the activations.
#[derive(Clone)]
pub(crate) struct Activations {
    /// The bytes, and then a block of zeros.
    blocks: Vec<Block>,
    /// The indices of the quads that are not 0, if they were asked for, and room to spare.
    nonzero: Vec<u32>,
    count: usize,
}

impl Activations {
    /// The list of non-zero quads is padded to a multiple of this, with the first quad of the zeros.
    pub(super) const STEP: usize = 4;

    /// Room for accumulators of this many blocks.
    pub(crate) fn new(blocks: usize) -> Activations {
        Activations {
            blocks: vec![Block::ZERO; blocks + 1],
            nonzero: vec![0; (blocks + 1) * Block::QUADS],
            count: 0,
        }
    }

    /// Clips, multiplies, packs and, if `LIST` is set, looks for the non-zero quads, all in one pass.
    #[inline(always)]
    pub(super) fn compute<S: Simd, const LIST: bool>(
        &mut self,
        simd: S,
        family: Family,
        accumulators: [&[Block]; 2],
    ) {
        let (ours, theirs): (&[S::Vector], &[S::Vector]) =
            (cast_slice(accumulators[0]), cast_slice(accumulators[1]));
        match family {
            Family::Classic => {
                let theirs = &theirs[..ours.len()];
                self.fill::<S, LIST>(
                    simd,
                    ours.len(),
                    #[inline(always)]
                    |at| simd.crelu(ours[at], theirs[at]),
                );
            }
            Family::Sfnn => {
                let half = ours.len() / 2;
                let halves = [&ours[..half], &ours[half..][..half], &theirs[..half], &theirs[half..][..half]];
                self.fill::<S, LIST>(
                    simd,
                    half,
                    #[inline(always)]
                    |at| {
                        simd.crelu(
                            simd.pairwise(halves[0][at], halves[1][at]),
                            simd.pairwise(halves[2][at], halves[3][at]),
                        )
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd, const LIST: bool>(
        &mut self,
        simd: S,
        vectors: usize,
        activate: impl Fn(usize) -> S::Vector,
    ) {
        let (outputs, nonzero, mut count) =
            (&mut cast_slice_mut(&mut self.blocks)[..vectors], &mut self.nonzero[..], 0);
        for (at, output) in outputs.iter_mut().enumerate() {
            *output = activate(at);
            if LIST {
                count += simd.list_nonzero(*output, (at * S::LANES) as u32, &mut nonzero[count..]);
            }
        }
        if LIST {
            nonzero[count..][..Activations::STEP].fill((vectors * S::LANES) as u32);
            self.count = count;
        }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The listed quads.
    #[inline(always)]
    pub(super) fn nonzero(&self) -> &[[u32; Activations::STEP]] {
        &self.nonzero.as_chunks().0[..self.count.div_ceil(Activations::STEP)]
    }

    #[inline(always)]
    pub(super) fn nonzero_count(&self) -> usize {
        self.count
    }
}
