//! Filling a transformer row by row, in the smallest form that holds its weights exactly.

use std::io;

use bytemuck::{Zeroable, cast_slice_mut};
use yomisuji_platform::ZeroedSlice;

use super::outliers::{Outlier, Outliers};
use super::{Rows, Transformer};
use crate::nnue::features::FeatureSet;
use crate::nnue::simd::Block;

/// Rows of 16-bit words that take no more than this stay in the cache, so storing bytes would only add their widening.
const CACHED_BYTES: usize = 1 << 20;
/// Rows stay bytes while no more than one weight in this many is an outlier. With more, words are faster.
const WEIGHTS_PER_OUTLIER: usize = 128;

pub(crate) struct Builder {
    features: FeatureSet,
    biases: Vec<Block>,
    rows: Rows,
    /// The number of rows so far.
    count: usize,
}

impl Builder {
    /// A transformer with one neuron for each bias.
    pub(crate) fn new(features: FeatureSet, biases: &[i16]) -> io::Result<Builder> {
        let biases = Block::padded(biases);
        let rows = if features.rows() * size_of_val(&biases[..]) > CACHED_BYTES {
            Rows::Bytes(allocate(features, biases.len())?, Outliers::new())
        } else {
            Rows::Words(allocate(features, biases.len())?)
        };
        Ok(Builder { features, biases, rows, count: 0 })
    }

    /// Adds the next row. Its padding may be left out.
    pub(crate) fn push(&mut self, weights: &[i16]) -> io::Result<()> {
        let start = self.count * self.biases.len();
        self.count += 1;
        match &mut self.rows {
            Rows::Words(rows) => cast_slice_mut(&mut rows[start..])[..weights.len()].copy_from_slice(weights),
            Rows::Bytes(rows, outliers) => {
                narrow(weights, rows[start..].as_flattened_mut(), outliers);
                if outliers.len() > rows.as_flattened().len() / WEIGHTS_PER_OUTLIER {
                    self.widen()?;
                }
            }
        }
        Ok(())
    }

    /// Turns the rows so far into words.
    fn widen(&mut self) -> io::Result<()> {
        let Rows::Bytes(bytes, outliers) = &self.rows else { return Ok(()) };
        let (mut words, width) =
            (allocate::<Block>(self.features, self.biases.len())?, self.biases.len() * Block::LANES);
        let rows = cast_slice_mut(&mut words).chunks_mut(width).zip(bytes.as_flattened().chunks(width));
        for (row, (words, bytes)) in rows.take(self.count).enumerate() {
            words.iter_mut().zip(bytes).for_each(|(word, &byte)| *word = i16::from(byte));
            outliers.of(row).iter().for_each(|outlier| words[usize::from(outlier.lane)] = outlier.weight);
        }
        self.rows = Rows::Words(words);
        Ok(())
    }

    /// # Panics
    /// If a row is lacking.
    pub(crate) fn finish(self) -> Transformer {
        let Builder { features, biases, mut rows, count } = self;
        assert_eq!(count, features.rows());
        if let Rows::Bytes(_, outliers) = &mut rows {
            outliers.push_row([]);
        }
        Transformer { features, biases, rows }
    }
}

fn allocate<T: Zeroable>(features: FeatureSet, blocks: usize) -> io::Result<ZeroedSlice<T>> {
    ZeroedSlice::new((features.rows() + 1) * blocks)
}

fn narrow(weights: &[i16], bytes: &mut [i8], outliers: &mut Outliers) {
    let mut lost = 0;
    for (byte, &weight) in bytes.iter_mut().zip(weights) {
        let fits = weight == i16::from(weight as i8);
        *byte = if fits { weight as i8 } else { 0 };
        lost |= if fits { 0 } else { weight };
    }
    let lanes = (0..).zip(if lost == 0 { &[] } else { weights });
    outliers.push_row(
        lanes
            .filter(|&(_, &weight)| i8::try_from(weight).is_err())
            .map(|(lane, &weight)| Outlier { lane, weight }),
    );
}
