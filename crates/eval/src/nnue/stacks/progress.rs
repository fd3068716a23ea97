//! How far the game has come, as log-odds: a sum of one weight for each HalfKP feature of both perspectives.

use yomisuji_board::{Color, Position, Square};

use crate::nnue::features::{FeatureSet, Indexer};

/// The weights and their sums count in these parts of one.
const UNIT: f64 = 65_536.0;
/// The progress is rounded down to one of this many levels, which the buckets share out.
const LEVELS: usize = 256;

/// A progress table.
pub(crate) struct Progress {
    bias: i32,
    weights: Vec<i32>,
}

impl Progress {
    /// The number of weights.
    pub(crate) const LEN: usize = Square::COUNT * crate::nnue::features::PIECE_INPUTS;

    /// # Panics
    /// Unless there are [`LEN`](Self::LEN) weights.
    pub(crate) fn new(bias: i32, weights: Vec<i32>) -> Progress {
        assert_eq!(weights.len(), Progress::LEN);
        Progress { bias, weights }
    }

    /// A number of log-odds, as the weights count.
    pub(crate) fn quantize(value: f64) -> i32 {
        (value * UNIT).round() as i32
    }

    /// The least sum of each of `buckets` but the first.
    pub(super) fn thresholds(buckets: usize) -> Vec<i64> {
        let share = |bucket: usize| (bucket * LEVELS).div_ceil(buckets) as f64 / LEVELS as f64;
        (1..buckets).map(share).map(|share| Progress::quantize((share / (1.0 - share)).ln()).into()).collect()
    }

    #[inline(always)]
    pub(crate) fn indexers(kings: [Square; 2]) -> [Indexer; 2] {
        Color::ALL
            .map(|perspective| Indexer::new(FeatureSet::HALF_KP, perspective, kings[perspective.index()]))
    }

    #[inline(always)]
    pub(crate) fn weight(&self, row: usize) -> i64 {
        self.weights[row].into()
    }

    /// The sum of a position, from scratch. It has 64 bits, as in YaneuraOu, so no table can overflow it.
    pub(crate) fn sum(&self, position: &Position, kings: [Square; 2]) -> i64 {
        let (indexers, mut sum, mut pieces) = (Progress::indexers(kings), i64::from(self.bias), 0);
        position.placements().for_each(|placement| {
            for indexer in &indexers {
                sum += self.weight(indexer.row(placement.into()));
            }
            pieces += 1;
        });
        let missing =
            |indexer: &Indexer| self.weight(indexer.missing_row()) * i64::from(indexer.missing(pieces));
        sum + indexers.iter().map(missing).sum::<i64>()
    }
}
