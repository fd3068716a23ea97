//! The feature transformer, a network's first layer: one row of weights for each feature.

mod builder;
mod outliers;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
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
    /// A large network waits for memory, and bytes are half as much to fetch as words.
    Bytes(ZeroedSlice<ByteBlock>, Outliers),
}

pub(crate) struct Transformer {
    features: FeatureSet,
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
    pub(crate) fn indexer(&self, perspective: Color, king: Square) -> Indexer {
        Indexer::new(self.features, perspective, king)
    }

    /// The row that changes nothing.
    #[inline(always)]
    pub(crate) fn zero_row(&self) -> usize {
        self.features.rows()
    }

    /// Starts loading the first cache `lines` of a row.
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

    /// The fused update: makes one or two `swaps` in one pass, from `before` to `after`, or else in place.
    #[inline(always)]
    pub(crate) fn apply<S: Simd, const N: usize>(
        &self,
        simd: S,
        swaps: [Swap; N],
        before: Option<&[Block]>,
        after: &mut [Block],
    ) {
        match &self.rows {
            Rows::Words(rows) => swap_rows(simd, rows, swaps, before, after),
            Rows::Bytes(rows, outliers) => {
                swap_rows(simd, rows, swaps, before, after);
                outliers.apply(swaps, cast_slice_mut(after));
            }
        }
    }
}

/// A block of weights as it is stored.
trait Stored<S: Simd>: Pod {
    /// The part of a block that fills one vector.
    type Part: Pod;

    fn load(simd: S, part: Self::Part) -> S::Vector;

    /// The `count` parts of a row of this many `blocks`.
    #[inline(always)]
    fn row(rows: &[Self], row: usize, blocks: usize, count: usize) -> &[Self::Part] {
        &cast_slice(&rows[row * blocks..(row + 1) * blocks])[..count]
    }
}

impl<S: Simd> Stored<S> for Block {
    type Part = S::Vector;

    #[inline(always)]
    fn load(_: S, part: S::Vector) -> S::Vector {
        part
    }
}

impl<S: Simd> Stored<S> for ByteBlock {
    type Part = S::Half;

    #[inline(always)]
    fn load(simd: S, part: S::Half) -> S::Vector {
        simd.widen(part)
    }
}

#[inline(always)]
fn swap_rows<S: Simd, B: Stored<S>, const N: usize>(
    simd: S,
    rows: &[B],
    swaps: [Swap; N],
    before: Option<&[Block]>,
    after: &mut [Block],
) {
    const { assert!(N == 1 || N == 2) };
    let (blocks, after) = (after.len(), cast_slice_mut::<Block, S::Vector>(after));
    let count = after.len();
    let (off, on) = (B::row(rows, swaps[0][0], blocks, count), B::row(rows, swaps[0][1], blocks, count));
    let (last_off, last_on) =
        (B::row(rows, swaps[N - 1][0], blocks, count), B::row(rows, swaps[N - 1][1], blocks, count));
    let before: Option<&[S::Vector]> = before.map(|before| &cast_slice(before)[..count]);
    for at in 0..count {
        let mut sum = if let Some(before) = before { before[at] } else { after[at] };
        sum = simd.add(simd.subtract(sum, B::load(simd, off[at])), B::load(simd, on[at]));
        if N == 2 {
            sum = simd.add(simd.subtract(sum, B::load(simd, last_off[at])), B::load(simd, last_on[at]));
        }
        after[at] = sum;
    }
}
