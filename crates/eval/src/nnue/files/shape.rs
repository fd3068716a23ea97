//! An architecture, and reading the parts whose layout follows from it.

use std::fmt;

use bytemuck::cast_slice;
use yomisuji_board::Square;

use super::header::integers;
use crate::NetworkError;
use crate::nnue::features::{FeatureSet, PIECE_INPUTS};
use crate::nnue::layers::{Family, Layer, Stack};
use crate::nnue::simd::Block;
use crate::nnue::transformer::{Builder, Transformer};

pub(crate) const MAX_WIDTH: usize = 8192;
/// Each output's weights are padded to a multiple of this.
const PADDING: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) family: Family,
    pub(super) features: FeatureSet,
    pub(super) width: usize,
    pub(super) hidden: [usize; 2],
}

impl Shape {
    /// The inputs and the outputs of each layer. The first has one more output, the shortcut, if an SFNN has one
    /// hidden value less than a multiple of eight.
    fn layer_sizes(self) -> [(usize, usize); 3] {
        let [first, second] = self.hidden;
        match self.family {
            Family::Classic => [(2 * self.width, first), (first, second), (second, 1)],
            Family::Sfnn => [(self.width, first.next_multiple_of(8)), (2 * first, second), (second, 1)],
        }
    }

    /// The bytes of a layer stack, with its hash.
    pub(super) fn stack_bytes(self) -> usize {
        let layers =
            self.layer_sizes().map(|(inputs, outputs)| outputs * (4 + inputs.next_multiple_of(PADDING)));
        4 + layers.iter().sum::<usize>()
    }

    /// The layers in the [`stack_bytes`](Self::stack_bytes) of a stack.
    pub(super) fn layers(self, stack: &[u8]) -> [Layer<'_>; 3] {
        let mut rest = &stack[4..];
        self.layer_sizes().map(|(inputs, outputs)| {
            let (biases, weights);
            (biases, rest) = rest.split_at(4 * outputs);
            (weights, rest) = rest.split_at(outputs * inputs.next_multiple_of(PADDING));
            Layer { biases: integers(biases), weights: cast_slice(weights) }
        })
    }

    pub(super) fn stack(self, bytes: &[u8]) -> Stack {
        Stack::new(self.family, self.width, self.hidden[0], &self.layers(bytes))
    }

    /// The transformer with these `biases`, and the rows that `read_row` gives in the order of the file.
    pub(super) fn transformer(
        self,
        biases: &[i16],
        mut read_row: impl FnMut(&mut [i16]) -> Result<(), NetworkError>,
    ) -> Result<Transformer, NetworkError> {
        let (mut row, mut padded) = (vec![0; self.width], Vec::new());
        let mut builder = Builder::new(self.features, self.pad_halves(biases, &mut padded))?;
        // K-A2 has rows for a king of either side, and then again for each side's own. They are added up.
        let (mut either_king, is_ka2) = (Vec::new(), self.features == FeatureSet::KA2);
        for index in 0..self.features.stored_rows() {
            read_row(&mut row)?;
            match index.checked_sub(PIECE_INPUTS).filter(|_| is_ka2) {
                Some(king) if king < Square::COUNT => {
                    either_king.push(row.clone());
                    continue;
                }
                Some(king) => {
                    let shared = &either_king[king % Square::COUNT];
                    row.iter_mut().zip(shared).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
                }
                None => {}
            }
            builder.push(self.pad_halves(&row, &mut padded))?;
        }
        Ok(builder.finish())
    }

    /// Each half of an SFNN's row must start a block. If it does not yet, the row is copied to `padded`.
    fn pad_halves<'a>(self, row: &'a [i16], padded: &'a mut Vec<i16>) -> &'a [i16] {
        let half = row.len() / 2;
        if self.family == Family::Classic || half.is_multiple_of(Block::LANES) {
            return row;
        }
        padded.clear();
        for half in row.chunks(half) {
            padded.extend(half);
            padded.resize(padded.len().next_multiple_of(Block::LANES), 0);
        }
        padded
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { features: FeatureSet { name, .. }, width, hidden: [first, second], .. } = self;
        match self.family {
            Family::Classic => write!(f, "{name} {width}x2-{first}-{second}"),
            Family::Sfnn => write!(f, "SFNN {name} {width}-{first}-{second}"),
        }
    }
}
