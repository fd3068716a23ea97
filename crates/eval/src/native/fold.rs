//! From factors in floating point to the engine's integer rows.

use std::io;

use yomisuji_board::Square;

use super::Parameters;
use crate::nnue::features::{FeatureSet, INPUTS};
use crate::nnue::layers::{NeighbourWeights, Screlu};
use crate::nnue::simd::{Block, GUARD_BITS};
use crate::nnue::transformer::Builder;
use crate::nnue::weights::{Head, Weights};

/// The integer that stands for an activation of 1.
const ONE: f32 = 255.0;
/// The integer that stands for an accumulator of 1. Accumulators wrap at 32 times this.
const ROW_ONE: f32 = ONE * (1 << GUARD_BITS) as f32;
/// Factors are added with this many more bits than a row keeps, so that a row is rounded only once.
const FINE_BITS: u32 = 2;
/// The kernels need output weights that fit a byte.
const MAX_OUTPUT_WEIGHT: f32 = 127.0;
/// Output weights are scaled as if the largest were at least this, which keeps the sum within 32 bits up
/// to an output of 65.
const MIN_OUTPUT_RANGE: f32 = 0.25;

fn head(parameters: &Parameters) -> Screlu {
    let floats = parameters.output_weights();
    let step =
        floats.iter().fold(MIN_OUTPUT_RANGE, |most, weight| most.max(weight.abs())) / MAX_OUTPUT_WEIGHT;
    let fixed =
        |output: f32| (f64::from(output * parameters.scale()) * (1u64 << Screlu::POINT) as f64) as i64;
    Screlu {
        weights: floats
            .chunks(parameters.width())
            .flat_map(|side| Block::padded(&rounded(side, 1.0 / step)))
            .collect(),
        attacks: parameters.attacks().map(|table| Block::padded(&rounded(table, ROW_ONE))),
        neighbours: parameters
            .neighbours()
            .map(NeighbourWeights::new)
            .map(|(weights, step)| (weights, fixed(step))),
        gain: fixed(step / (ONE * ONE)),
        offset: fixed(parameters.output_bias()) + (1 << (Screlu::POINT - 1)),
    }
}

/// Adds up the factors into a row for each king square and input. They all mirror the board, so half the
/// squares will do.
pub(crate) fn fold(parameters: &Parameters) -> io::Result<Weights> {
    let width = parameters.width();
    let fine = ROW_ONE * f32::from(1u8 << FINE_BITS);
    let tables =
        Vec::from_iter(parameters.tables.iter().map(|(factor, table)| (factor, rounded(table, fine))));
    // With this half, dropping the guard bits rounds to the nearest.
    let biases = Vec::from_iter(parameters.biases().iter().map(|bias| bias + 0.5 / ONE - 0.5 / ROW_ONE));
    let mut transformer = Builder::new(FeatureSet::HALF_KA_HM1, &rounded(&biases, ROW_ONE))?;
    let mut sums = vec![0_i16; width];
    for king in Square::all().filter(|king| king.file() <= 5) {
        for input in 0..INPUTS {
            sums.fill(0);
            for (factor, table) in &tables {
                if let Some(row) = factor.row(king, input as u16) {
                    let weights = &table[row * width..][..width];
                    sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum = sum.saturating_add(weight));
                }
            }
            sums.iter_mut().for_each(|sum| *sum = without_fine_bits(*sum));
            transformer.push(&sums)?;
        }
    }
    Ok(Weights {
        name: parameters.to_string(),
        transformer: transformer.finish(),
        head: Head::Screlu(head(parameters)),
    })
}

/// Rounds halves to even. Rounding them up would bias every row, and forty rows add up.
#[inline(always)]
fn without_fine_bits(sum: i16) -> i16 {
    sum.saturating_add((1 << (FINE_BITS - 1)) - 1 + (sum >> FINE_BITS & 1)) >> FINE_BITS
}

fn rounded(weights: &[f32], unit: f32) -> Vec<i16> {
    // `f32::round` is a library call on plain x86-64.
    weights.iter().map(|weight| (weight * unit + 0.5f32.copysign(*weight)) as i16).collect()
}
