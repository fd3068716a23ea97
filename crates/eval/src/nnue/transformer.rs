//! The feature transformer, a network's first layer: one row of weights for each feature.

mod builder;
mod outliers;

use bytemuck::{cast_slice, cast_slice_mut};
use yomisuji_board::{Color, Square};
use yomisuji_platform::{ZeroedSlice, prefetch};

pub(crate) use self::builder::Builder;
use self::outliers::Outliers;
use super::features::{FeatureSet, Indexer};
use super::simd::{Block, Simd};

/// The weights of a [`Block`], as bytes.
type ByteBlock = [i8; Block::LANES];

/// A row that is turned off, and one that is turned on in its place.
pub(crate) type Swap = [usize; 2];

/// Every row, padded with zeros to whole blocks, and then a row of zeros.
enum Rows {
    Words(ZeroedSlice<Block>),
    /// A large network waits for memory, and these are half as much to fetch.
    Bytes(ZeroedSlice<ByteBlock>, Outliers),
}

pub(crate) struct Transformer {
    features: FeatureSet,
    /// By perspective, and by the square of its king.
    indexers: Box<[[Indexer; Square::COUNT]; 2]>,
    biases: Vec<Block>,
    rows: Rows,
}

impl Transformer {
    /// The length of a row, in blocks.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.biases.len()
    }

    pub(crate) fn biases(&self) -> &[Block] {
        &self.biases
    }

    #[inline(always)]
    pub(crate) fn has_king_buckets(&self) -> bool {
        self.features.has_king_buckets()
    }

    #[inline(always)]
    pub(crate) fn indexer(&self, perspective: Color, king: Square) -> &Indexer {
        &self.indexers[perspective.index()][king.index()]
    }

    /// The row that changes nothing.
    #[inline(always)]
    pub(crate) fn zero_row(&self) -> usize {
        self.features.rows()
    }

    /// Starts loading a row into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, row: usize, lines: usize) {
        let (start, bytes) = match &self.rows {
            Rows::Words(rows) => (rows.as_ptr().cast::<u8>(), self.blocks() * size_of::<Block>()),
            Rows::Bytes(rows, outliers) => {
                outliers.prefetch(row);
                (rows.as_ptr().cast::<u8>(), self.blocks() * size_of::<ByteBlock>())
            }
        };
        for line in 0..(bytes / size_of::<Block>()).min(lines) {
            prefetch(start.wrapping_add(row * bytes + line * size_of::<Block>()));
        }
    }

    /// The fused update: makes all the `swaps` in one pass, from `before` to `after`, or else in place.
    #[inline(always)]
    pub(crate) fn apply<S: Simd, const N: usize>(
        &self,
        simd: S,
        swaps: [Swap; N],
        before: Option<&[Block]>,
        after: &mut [Block],
    ) {
        match &self.rows {
            Rows::Words(rows) => swap_rows::<S, _, S::Vector, N>(
                simd,
                rows,
                swaps,
                before,
                after,
                #[inline(always)]
                |row| row,
            ),
            Rows::Bytes(rows, outliers) => {
                swap_rows::<S, _, S::Half, N>(
                    simd,
                    rows,
                    swaps,
                    before,
                    after,
                    #[inline(always)]
                    |row| simd.widen(row),
                );
                outliers.apply(swaps, cast_slice_mut(after));
            }
        }
    }
}

/// `rows` are stored in blocks of `B`, and `widen` makes a vector of each part `P` of a block.
#[inline(always)]
fn swap_rows<S: Simd, B: bytemuck::Pod, P: bytemuck::Pod, const N: usize>(
    simd: S,
    rows: &[B],
    swaps: [Swap; N],
    before: Option<&[Block]>,
    after: &mut [Block],
    widen: impl Fn(P) -> S::Vector,
) {
    let (blocks, after) = (after.len(), cast_slice_mut::<Block, S::Vector>(after));
    let mut parts: [[&[P]; 2]; N] = [[&[]; 2]; N];
    for at in 0..2 * N {
        parts[at / 2][at % 2] = &cast_slice(&rows[swaps[at / 2][at % 2] * blocks..][..blocks])[..after.len()];
    }
    let before: Option<&[S::Vector]> = match before {
        Some(before) => Some(&cast_slice(before)[..after.len()]),
        None => None,
    };
    for at in 0..after.len() {
        let mut sum = if let Some(before) = before { before[at] } else { after[at] };
        for [off, on] in parts {
            sum = simd.add(simd.subtract(sum, widen(off[at])), widen(on[at]));
        }
        after[at] = sum;
    }
}
