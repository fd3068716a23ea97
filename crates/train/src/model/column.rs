//! Thirty-two neurons with the squared clipped ReLU (SCReLU), forward and backward.
//!
//! The network has one hidden layer, so its output is a sum over such columns. Each trains by itself, on
//! any thread, and only the outputs and the errors pass between them.

use bytemuck::{Pod, Zeroable};
use yomisuji_eval::native::{INPUTS, WIDTH_STEP};

use crate::model::batch::Batch;

/// A power of two above every input: masking an index with it spares a bounds check.
const SCRATCH_ROWS: usize = INPUTS.next_power_of_two();

/// One weight for each neuron of a column. Loops over a row compile to SIMD.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [f32; WIDTH_STEP]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH_STEP]);

    #[inline(always)]
    fn add(&mut self, other: &Row) {
        *self = self.zip(other, |a, b| a + b);
    }

    #[inline(always)]
    fn zip(mut self, other: &Row, combine: impl Fn(f32, f32) -> f32) -> Row {
        for lane in 0..WIDTH_STEP {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Adds by halves, an order that needs no reassociation to become SIMD.
    #[inline(always)]
    fn sum(mut self) -> f32 {
        for half in [16, 8, 4, 2, 1] {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[0]
    }
}

/// The rows that follow the layout's: the biases, and the output weights of each side.
pub(crate) const TAIL_ROWS: usize = 3;

pub(crate) struct Column {
    /// The layout's rows, then the tail.
    pub weights: Vec<Row>,
    pub gradients: Vec<Row>,
    /// Adam's running means of each gradient and of its square.
    pub moments: Vec<[Row; 2]>,
    /// This column's part of each sample's output.
    pub outputs: Vec<f32>,
    /// Where the rows of the attack inputs begin, if this column sees those.
    attacks: Option<usize>,
    /// The clipped accumulator of each entry of the batch, in order.
    activations: Vec<Row>,
    /// By input, for one king square: features going forward, and their gradients going back.
    scratch: Box<[Row; SCRATCH_ROWS]>,
}

impl Column {
    pub fn new(weights: Vec<Row>, attacks: Option<usize>) -> Column {
        Column {
            gradients: vec![Row::ZERO; weights.len()],
            moments: vec![[Row::ZERO; 2]; weights.len()],
            weights,
            attacks,
            outputs: Vec::new(),
            activations: Vec::new(),
            scratch: bytemuck::zeroed_box(),
        }
    }

    pub fn sees_attacks(&self) -> bool {
        self.attacks.is_some()
    }

    pub fn tail(&self) -> &[Row; TAIL_ROWS] {
        self.weights.last_chunk().expect("a column has a tail")
    }

    #[inline(always)]
    pub fn forward(&mut self, batch: &Batch) {
        let [biases, heads @ ..] = *self.tail();
        self.outputs.clear();
        self.outputs.resize(batch.targets.len(), 0.0);
        self.activations.clear();
        for group in &batch.groups {
            group.inputs.iter().for_each(|&input| self.scratch[slot(input)] = Row::ZERO);
            for &(input, row) in &group.links {
                self.scratch[slot(input)].add(&self.weights[row as usize]);
            }
            for entry in &group.entries {
                let mut sum = biases;
                for &input in &entry.inputs {
                    sum.add(&self.scratch[slot(input)]);
                }
                if let Some(first) = self.attacks {
                    for row in entry.attacks.rows(entry.side) {
                        sum.add(&self.weights[first + row]);
                    }
                }
                let clipped = sum.zip(&sum, |value, _| value.clamp(0.0, 1.0));
                self.outputs[entry.sample as usize] +=
                    clipped.zip(&heads[usize::from(entry.side)], |a, w| a * a * w).sum();
                self.activations.push(clipped);
            }
        }
    }

    /// Adds to the gradients, given the loss's derivative by each sample's output.
    #[inline(always)]
    pub fn backward(&mut self, batch: &Batch, errors: &[f32]) {
        let [_, heads @ ..] = *self.tail();
        let mut tail = [Row::ZERO; TAIL_ROWS];
        let mut activations = self.activations.iter();
        for group in &batch.groups {
            group.inputs.iter().for_each(|&input| self.scratch[slot(input)] = Row::ZERO);
            for (entry, clipped) in group.entries.iter().zip(&mut activations) {
                let (error, side) = (errors[entry.sample as usize], usize::from(entry.side));
                tail[1 + side] = tail[1 + side].zip(clipped, |sum, a| sum + error * a * a);
                let slope = clipped.zip(&heads[side], |a, w| if a < 1.0 { 2.0 * error * a * w } else { 0.0 });
                tail[0].add(&slope);
                for &input in &entry.inputs {
                    self.scratch[slot(input)].add(&slope);
                }
                if let Some(first) = self.attacks {
                    for row in entry.attacks.rows(entry.side) {
                        self.gradients[first + row].add(&slope);
                    }
                }
            }
            for &(input, row) in &group.links {
                self.gradients[row as usize].add(&self.scratch[slot(input)]);
            }
        }
        self.gradients.iter_mut().rev().zip(tail.iter().rev()).for_each(|(sum, row)| sum.add(row));
    }
}

#[inline(always)]
fn slot(input: u16) -> usize {
    usize::from(input) % SCRATCH_ROWS
}
