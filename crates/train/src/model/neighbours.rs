//! The weights of the neighbour inputs, forward and backward.
//!
//! An input's weight is the sum of two: its own, and one that its shape has on every rank.

use bytemuck::{cast_slice, cast_slice_mut};
use yomisuji_eval::native::{NEIGHBOUR_INPUTS, NEIGHBOUR_SHAPES, WIDTH_STEP};

use crate::model::adam::Step;
use crate::model::batch::Batch;
use crate::model::column::Row;

const ROWS: usize = (NEIGHBOUR_INPUTS + NEIGHBOUR_SHAPES) / WIDTH_STEP;

pub(crate) struct Neighbours {
    /// The inputs' own weights, then those of the shapes.
    pub weights: Vec<Row>,
    gradients: Vec<Row>,
    pub moments: Vec<[Row; 2]>,
}

impl Neighbours {
    pub fn new() -> Neighbours {
        let zeros = vec![Row::ZERO; ROWS];
        Neighbours { weights: zeros.clone(), gradients: zeros, moments: vec![[Row::ZERO; 2]; ROWS] }
    }

    pub fn adopt(&mut self, table: &[f32]) {
        cast_slice_mut(&mut self.weights)[..NEIGHBOUR_INPUTS].copy_from_slice(table);
    }

    /// The whole weight of each input.
    pub fn table(&self) -> Vec<f32> {
        let (own, shared) = cast_slice::<_, f32>(&self.weights).split_at(NEIGHBOUR_INPUTS);
        own.iter().zip(shared.iter().cycle()).map(|(own, shared)| own + shared).collect()
    }

    /// Adds to each sample's output.
    pub fn forward(&self, batch: &Batch, outputs: &mut [f32]) {
        let table = self.table();
        for (output, pairs) in outputs.iter_mut().zip(&batch.neighbours) {
            let worth = |&[ours, theirs]: &[u32; 2]| table[ours as usize] - table[theirs as usize];
            *output += pairs.iter().map(worth).sum::<f32>();
        }
    }

    /// Takes a step, given the loss's derivative by each sample's output.
    pub fn train(&mut self, batch: &Batch, errors: &[f32], step: Step) {
        let (own, shared) = cast_slice_mut::<_, f32>(&mut self.gradients).split_at_mut(NEIGHBOUR_INPUTS);
        for (error, pairs) in errors.iter().zip(&batch.neighbours) {
            for &[ours, theirs] in pairs {
                own[ours as usize] += error;
                own[theirs as usize] -= error;
            }
        }
        for rank in own.chunks(NEIGHBOUR_SHAPES) {
            shared.iter_mut().zip(rank).for_each(|(sum, gradient)| *sum += gradient);
        }
        step.apply(&mut self.weights, &mut self.gradients, &mut self.moments);
    }
}
