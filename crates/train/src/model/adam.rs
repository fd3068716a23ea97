//! The optimiser: Adam with decoupled weight decay (AdamW).

use yomisuji_eval::native::{Factor, WIDTH_STEP};

use crate::model::column::Row;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/// This is added to the gradient's size. Rare features have small sums, so this keeps a few samples from moving
/// them as far as thousands move a common one.
const EPSILON: f32 = 0.003;
/// Moments below this are dropped before they decay into denormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-20;

/// One update of a run of weights. Gradients are sums over the batch, not means.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    learning_rate: f32,
    decay: f32,
    epsilon: f32,
    /// The bias corrections, which make up for the moments' start at zero.
    corrections: [f32; 2],
}

impl Step {
    /// The step of this number, counted from 1, for weights that do not decay.
    pub fn new(number: u64, learning_rate: f32) -> Step {
        let corrections = [BETA1, BETA2].map(|memory| 1.0 / (1.0 - memory.powf(number as f32)));
        Step { learning_rate, decay: 0.0, epsilon: EPSILON, corrections }
    }

    /// This step for the rows of a factor. The finer a factor, the more it decays, so that whatever a
    /// coarser one can explain is left to that one.
    pub fn for_factor(self, factor: Factor, weight_decay: f32) -> Step {
        let (speed, decay) = match factor {
            // One row of these is added for many pieces at once.
            Factor::Kind => (0.3, 0.0),
            Factor::KindByKing => (0.3, 3.0),
            Factor::Piece | Factor::Offset => (1.0, 1.0),
            _ => (1.0, 4.0),
        };
        Step { learning_rate: self.learning_rate * speed, decay: weight_decay * decay, ..self }
    }

    /// This step for the rows of the attack inputs, which are several times as large as the others.
    pub fn for_attacks(self, weight_decay: f32) -> Step {
        Step { learning_rate: self.learning_rate * 10.0, decay: weight_decay * 0.25, ..self }
    }

    /// This step for the neighbour inputs, whose weights are log-odds. Most of them are very rare.
    pub fn for_neighbours(self) -> Step {
        Step { learning_rate: self.learning_rate * 25.0, epsilon: 0.3, ..self }
    }

    /// This step for the output layer, whose weights are several times as large. Without a decay of its
    /// own it would grow to make up for that of the rows, until they drowned in their rounding.
    pub fn for_output(self, weight_decay: f32) -> Step {
        Step { learning_rate: self.learning_rate * 2.0, decay: weight_decay * 0.25, ..self }
    }

    /// This step for weights that are to stay as they are.
    pub fn halted(self) -> Step {
        Step { learning_rate: 0.0, ..self }
    }

    /// Updates the weights, and zeroes their gradients.
    #[inline(always)]
    pub fn apply(self, weights: &mut [Row], gradients: &mut [Row], moments: &mut [[Row; 2]]) {
        for ((weights, gradients), [means, squares]) in weights.iter_mut().zip(gradients).zip(moments) {
            for lane in 0..WIDTH_STEP {
                self.update(
                    &mut weights.0[lane],
                    gradients.0[lane],
                    &mut means.0[lane],
                    &mut squares.0[lane],
                );
            }
            *gradients = Row::ZERO;
        }
    }

    #[inline(always)]
    pub fn update(self, weight: &mut f32, gradient: f32, mean: &mut f32, square: &mut f32) {
        let flush = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        *mean = flush(BETA1 * *mean + (1.0 - BETA1) * gradient);
        *square = flush(BETA2 * *square + (1.0 - BETA2) * gradient * gradient);
        let direction = *mean * self.corrections[0] / ((*square * self.corrections[1]).sqrt() + self.epsilon);
        *weight = flush(*weight - self.learning_rate * (direction + self.decay * *weight));
    }
}
