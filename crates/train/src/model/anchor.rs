//! Keeps what a starting network learnt from games that are no longer among the data.
//!
//! Training at a useful learning rate forgets those games, and learns the noise of the new ones. The mean of the weights
//! before and after it is better than either, much as the mean of two measurements is.

use crate::model::float::{Model, errors};
use crate::model::sample::Sample;

/// The least and the most that a start's log-odds are multiplied by.
const SHARPNESS: (f32, f32) = (0.5, 2.0);
const BISECTIONS: usize = 12;

/// A model's weights before training.
pub(crate) struct Anchor(Vec<f32>);

impl Anchor {
    /// [Sharpens](sharpen) the model, and then remembers its weights.
    pub fn set(model: &mut Model, samples: &[Sample], error_limit: f32) -> Anchor {
        sharpen(model, samples, error_limit);
        Anchor(model.weights_mut().map(|weight| *weight).collect())
    }

    /// Moves the model this share of the way back.
    pub fn pull(&self, model: &mut Model, share: f32) {
        model.weights_mut().zip(&self.0).for_each(|(weight, start)| *weight += share * (start - *weight));
    }
}

/// Scales the model's log-odds to suit the samples. A stronger teacher is surer of every lead, and training would
/// otherwise spend the hidden weights on learning that one number.
pub(super) fn sharpen(model: &mut Model, samples: &[Sample], error_limit: f32) {
    let targets = Vec::from_iter(samples.iter().map(|sample| sample.target));
    let factor = sharpness(&model.predict(samples), &targets, error_limit);
    model.sharpen(factor);
}

/// The multiple of the outputs that has the least loss.
fn sharpness(outputs: &[f32], targets: &[f32], error_limit: f32) -> f32 {
    let slope = |factor: f32| -> f32 {
        let scaled = Vec::from_iter(outputs.iter().map(|output| output * factor));
        errors(&scaled, targets, error_limit).iter().zip(outputs).map(|(error, output)| error * output).sum()
    };
    let (low, high) = (0..BISECTIONS).fold(SHARPNESS, |(low, high), _| {
        let middle = low.midpoint(high);
        if slope(middle) < 0.0 { (middle, high) } else { (low, middle) }
    });
    low.midpoint(high)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use yomisuji_eval::native::Factor;

    use super::*;
    use crate::model::float::tests::{noisy, positions};
    use crate::model::target::sigmoid;

    #[test]
    fn a_full_pull_restores_the_start_as_sharp_as_its_targets() {
        let mut rng = StdRng::seed_from_u64(1);
        let [mut model, mut trained] = [(); 2].map(|()| noisy(64, Factor::ALL, &mut rng));
        model.bias[0] = 0.3;
        let mut samples =
            Vec::from_iter(positions(30, &mut rng).iter().map(|position| Sample::new(position, 0.5, false)));
        let before = model.predict(&samples);
        samples.iter_mut().zip(&before).for_each(|(sample, output)| sample.target = sigmoid(1.25 * output));

        Anchor::set(&mut model, &samples, 0.1).pull(&mut trained, 1.0);
        for (after, before) in trained.predict(&samples).iter().zip(before) {
            assert!((after - 1.25 * before).abs() < 0.005, "{before} became {after}");
        }
    }

    #[test]
    fn a_partial_pull_is_a_weighted_mean() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut model = noisy(64, Factor::ALL, &mut rng);
        let anchor = Anchor(model.weights_mut().map(|_| 1.0).collect());
        model.weights_mut().for_each(|weight| *weight = 5.0);
        anchor.pull(&mut model, 0.25);
        assert!(model.weights_mut().all(|weight| *weight == 4.0));
    }

    #[test]
    fn sharpness_is_kept_within_reason() {
        assert!((sharpness(&[1.0], &[1.0], 1.0) - 2.0).abs() < 0.001);
        assert!((sharpness(&[1.0], &[0.0], 1.0) - 0.5).abs() < 0.001);
    }
}
