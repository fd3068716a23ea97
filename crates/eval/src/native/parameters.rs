//! A network's weights in floating point.

use std::fmt;

use super::{ATTACK_INPUTS, ATTACK_WIDTH, Factor, NEIGHBOUR_INPUTS, WIDTH_STEP};
use crate::Limitation;
use crate::NetworkError::{self, Unsupported};

/// A weight larger than this is the mark of training gone wrong.
const MAX_WEIGHT: f32 = 64.0;
const SCALES: std::ops::RangeInclusive<f32> = 1.0..=10_000.0;

/// A network's weights in floating point. It displays as its architecture.
#[derive(Clone, PartialEq)]
pub struct Parameters {
    pub(super) tables: Vec<(Factor, Vec<f32>)>,
    attacks: Option<Vec<f32>>,
    neighbours: Option<Vec<f32>>,
    biases: Vec<f32>,
    output_weights: Vec<f32>,
    output_bias: f32,
    scale: f32,
}

impl Parameters {
    /// The most neurons that a side can have.
    pub const MAX_WIDTH: usize = 1024;

    /// Builds a network with one neuron for each bias. The method with the name of each part describes its layout, and
    /// [`table`](Self::table) that of a factor's weights.
    ///
    /// # Errors
    /// If the width is not a multiple of 32 up to 1,024, a part has the wrong length, a factor comes twice,
    /// a weight is not within ±64, or the scale is not from 1 to 10,000.
    pub fn new(
        tables: Vec<(Factor, Vec<f32>)>,
        biases: Vec<f32>,
        output_weights: Vec<f32>,
        output_bias: f32,
        scale: f32,
    ) -> Result<Parameters, NetworkError> {
        let width = check_width(biases.len())?;
        for (factor, table) in &tables {
            check_part(table, factor.rows() * width)?;
        }
        check_part(&biases, width)?;
        check_part(&output_weights, 2 * width)?;
        check_part(&[output_bias], 1)?;
        let is_twice = |factor: &Factor| tables.iter().filter(|table| table.0 == *factor).count() > 1;
        if Factor::ALL.iter().any(is_twice) {
            return Err(Unsupported(Limitation::RepeatedFactor));
        } else if !SCALES.contains(&scale) {
            return Err(Unsupported(Limitation::Scale));
        }
        Ok(Parameters { tables, attacks: None, neighbours: None, biases, output_weights, output_bias, scale })
    }

    /// The same network with a table for the attack inputs, as [`attacks`](Self::attacks) describes it.
    ///
    /// # Errors
    /// If the network is narrower than [`ATTACK_WIDTH`], the table has the wrong length, or a weight is not within ±64.
    pub fn with_attacks(self, table: Vec<f32>) -> Result<Parameters, NetworkError> {
        if self.width() < ATTACK_WIDTH {
            return Err(Unsupported(Limitation::NarrowForAttacks));
        }
        check_part(&table, 2 * ATTACK_INPUTS * ATTACK_WIDTH)?;
        Ok(Parameters { attacks: Some(table), ..self })
    }

    /// The same network with a weight for each of the neighbour inputs.
    ///
    /// # Errors
    /// If the network lacks the attack inputs, the table has the wrong length, or a weight is not within ±64.
    pub fn with_neighbours(self, table: Vec<f32>) -> Result<Parameters, NetworkError> {
        if self.attacks.is_none() {
            return Err(Unsupported(Limitation::NeighboursAlone));
        }
        check_part(&table, NEIGHBOUR_INPUTS)?;
        Ok(Parameters { neighbours: Some(table), ..self })
    }

    /// The number of neurons of each side.
    pub fn width(&self) -> usize {
        self.biases.len()
    }

    /// The weights of `factor`, if the network has it: [`Factor::rows`] rows of [`width`](Self::width) weights each.
    pub fn table(&self, factor: Factor) -> Option<&[f32]> {
        self.tables.iter().find(|table| table.0 == factor).map(|(_, table)| &table[..])
    }

    /// The weights of the attack inputs, if the network has them. Each of the [`ATTACK_INPUTS`] has two rows of
    /// [`ATTACK_WIDTH`] weights: one for the neurons of the side to move, and one for those of its opponent.
    pub fn attacks(&self) -> Option<&[f32]> {
        self.attacks.as_deref()
    }

    /// The weight that each of the [`NEIGHBOUR_INPUTS`] adds to the output, if the network has these inputs.
    pub fn neighbours(&self) -> Option<&[f32]> {
        self.neighbours.as_deref()
    }

    /// The bias of each neuron.
    pub fn biases(&self) -> &[f32] {
        &self.biases
    }

    /// The weight of each neuron of the side to move, and then of each of its opponent's.
    pub fn output_weights(&self) -> &[f32] {
        &self.output_weights
    }

    /// The bias that is added to the output.
    pub fn output_bias(&self) -> f32 {
        self.output_bias
    }

    /// The centipawns for one unit of the output, which is in log-odds.
    pub fn scale(&self) -> f32 {
        self.scale
    }
}

fn check_part(weights: &[f32], length: usize) -> Result<(), NetworkError> {
    if weights.len() != length {
        Err(Unsupported(Limitation::PartLength))
    } else if !weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT) {
        Err(Unsupported(Limitation::Weight))
    } else {
        Ok(())
    }
}

pub(super) fn check_width(width: usize) -> Result<usize, NetworkError> {
    if (1..=Parameters::MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP) {
        return Ok(width);
    }
    Err(Unsupported(Limitation::Width(width)))
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Yomisuji {}x2", self.width())
    }
}

impl fmt::Debug for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} {:?}", Vec::from_iter(self.tables.iter().map(|table| table.0)))
    }
}
