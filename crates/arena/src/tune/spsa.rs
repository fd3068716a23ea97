//! Simultaneous perturbation stochastic approximation (SPSA).
//!
//! Every constant is moved up for one side and down for the other, each in a random direction. The
//! result of a pair of games is then a very noisy estimate of the whole gradient, and many small steps
//! along such estimates add up to the true one.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// Spall's exponents, by which the gain and the perturbation shrink.
const GAIN_DECAY: f64 = 0.602;
const PERTURBATION_DECAY: f64 = 0.101;
/// The gain shrinks as if this share of the run had already been played, which tames the first steps.
const HEAD_START: f64 = 0.1;
/// With less, the two sides would often round to the same integer.
const LEAST_PERTURBATION: f64 = 0.5;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Parameter {
    pub name: String,
    pub start: i64,
    pub min: i64,
    pub max: i64,
}

impl Parameter {
    fn range(&self) -> f64 {
        self.max as f64 - self.min as f64
    }

    fn confine(&self, value: f64) -> f64 {
        value.max(self.min as f64).min(self.max as f64)
    }
}

/// The sizes of the steps, given as they are for the last pair.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub pairs: usize,
    /// How far each side's constants are moved, as a share of their ranges.
    pub perturbation: f64,
    /// The step for each net win, as a share of the perturbation.
    #[serde(rename = "rate")]
    pub learning_rate: f64,
}

impl Schedule {
    /// The perturbation of a constant in the pair of this number, and its step for each net win.
    fn sizes(self, parameter: &Parameter, number: usize) -> (f64, f64) {
        let done = (number as f64 + 1.0) / self.pairs as f64;
        let last = (parameter.range() * self.perturbation).max(LEAST_PERTURBATION);
        let perturbation = last / done.powf(PERTURBATION_DECAY);
        let gain =
            self.learning_rate * last * last * ((HEAD_START + 1.0) / (HEAD_START + done)).powf(GAIN_DECAY);
        (perturbation, gain / perturbation)
    }
}

pub(super) struct Spsa {
    parameters: Vec<Parameter>,
    values: Vec<f64>,
    schedule: Schedule,
}

impl Spsa {
    pub fn new(parameters: Vec<Parameter>, schedule: Schedule) -> Self {
        Self {
            values: parameters.iter().map(|parameter| parameter.start as f64).collect(),
            parameters,
            schedule,
        }
    }

    fn values(&self) -> impl Iterator<Item = (&Parameter, f64)> {
        self.parameters.iter().zip(self.values.iter().copied())
    }

    /// Each constant's name and its nearest whole value.
    pub fn rounded(&self) -> Vec<(String, i64)> {
        self.values().map(|(parameter, value)| (parameter.name.clone(), value.round() as i64)).collect()
    }

    /// A line that names the three constants that have moved furthest for their ranges.
    pub fn headline(&self) -> String {
        let moved = |&(parameter, value): &(&Parameter, f64)| {
            (value - parameter.start as f64).abs() / parameter.range()
        };
        let mut values = Vec::from_iter(self.values());
        values.sort_by(|a, b| moved(b).total_cmp(&moved(a)));
        let moves = values
            .iter()
            .map(|(Parameter { name, start, .. }, value)| format!("{name} {start} -> {value:.1}"));
        Vec::from_iter(moves.take(3)).join(", ")
    }

    /// Draws a sign for each constant: `+` if A is to have it raised and B lowered, else `-`.
    pub fn draw_signs(&self, mut random: impl Rng) -> String {
        self.values.iter().map(|_| if random.random() { '+' } else { '-' }).collect()
    }

    /// The constants for A and for B. They are rounded at random, so that fractions count on average.
    pub fn perturbed(&self, number: usize, signs: &str, random: &mut impl Rng) -> [Vec<i64>; 2] {
        let sides = self.values().zip(signs.chars()).map(|((parameter, value), sign)| {
            let shift = direction(sign) * self.schedule.sizes(parameter, number).0;
            let dither: f64 = random.random();
            let round = |value: f64| parameter.confine((value + dither).floor()) as i64;
            (round(value + shift), round(value - shift))
        });
        sides.unzip().into()
    }

    /// Steps towards the winner. `lead` is A's wins less its losses.
    pub fn learn(&mut self, number: usize, signs: &str, lead: f64) {
        for ((parameter, value), sign) in self.parameters.iter().zip(&mut self.values).zip(signs.chars()) {
            *value =
                parameter.confine(*value + direction(sign) * lead * self.schedule.sizes(parameter, number).1);
        }
    }
}

fn direction(sign: char) -> f64 {
    if sign == '+' { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let parameter = |start, max| Parameter { name: String::new(), start, min: 0, max };
        let parameters = vec![parameter(200, 1000), parameter(5, 6), parameter(80, 100)];
        // The last optimum lies outside its range.
        let best = [600.0, 2.0, 140.0];
        let strength = |values: &[i64]| -> f64 {
            let errors = values
                .iter()
                .zip(best)
                .zip(&parameters)
                .map(|((&value, best), p)| (value as f64 - best) / p.range());
            errors.map(|error| -error * error).sum()
        };
        let schedule = Schedule { pairs: 20_000, perturbation: 0.05, learning_rate: 0.01 };
        let mut spsa = Spsa::new(parameters.clone(), schedule);
        let mut random = StdRng::seed_from_u64(1);
        for number in 0..20_000 {
            let signs = spsa.draw_signs(&mut random);
            let [a, b] = spsa.perturbed(number, &signs, &mut random);
            let mut values = a.iter().chain(&b).zip(parameters.iter().cycle());
            assert!(values.all(|(value, p)| (p.min..=p.max).contains(value)));
            let chance = 1.0 / (1.0 + (2.0 * (strength(&b) - strength(&a))).exp());
            spsa.learn(
                number,
                &signs,
                (0..2).map(|_| if random.random_bool(chance) { 1.0 } else { -1.0 }).sum(),
            );
        }
        for ((parameter, value), best) in spsa.values().zip(best) {
            assert!((value - parameter.confine(best)).abs() < 0.08 * parameter.range(), "{value} for {best}");
        }
    }
}
