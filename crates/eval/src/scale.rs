//! How large a network's values run. Trainers differ by a factor of two, and a chance of winning must not.

use yomisuji_board::Position;

use crate::{Evaluation, Evaluator};

/// Quiet middle games and end games from Yomisuji's self-play, none of them decided yet.
const SAMPLES: &str = include_str!("scale.sfen");
/// The [`spread`] of the built-in network, on whose scale 600 centipawns are one unit of log-odds.
const STANDARD_SPREAD: i32 = 385;
/// A network that needs more than a factor of four either way is not judging the positions at all.
const PERCENTS: (i32, i32) = (25, 400);

/// The percentage by which to multiply the values of `evaluation`, to put them on the built-in network's scale.
pub(crate) fn percent_to_standard(evaluation: Evaluation) -> i32 {
    (100 * STANDARD_SPREAD / spread(evaluation).max(1)).clamp(PERCENTS.0, PERCENTS.1)
}

/// The mean size of the samples' values from their median to their ninth decile, in centipawns. Smaller ones are
/// mostly noise, and networks differ widely in the few largest, which hardly move a chance of winning.
fn spread(mut evaluation: Evaluation) -> i32 {
    let size = |sfen| {
        let position = Position::from_sfen(sfen).expect("a sample is a valid position");
        evaluation.reset(&position);
        evaluation.evaluate(&position).abs()
    };
    let mut sizes = Vec::from_iter(SAMPLES.lines().map(size));
    sizes.sort_unstable();
    let middle = &sizes[sizes.len() / 2..sizes.len() * 9 / 10];
    middle.iter().sum::<i32>() / middle.len() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_is_the_built_in_networks() {
        let spread = spread(Evaluation::default());
        assert!(spread.abs_diff(STANDARD_SPREAD) < 20, "set STANDARD_SPREAD to {spread}");
    }
}
