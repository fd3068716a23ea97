//! From the float model to a network file: calibration, and a check that rounding spoilt nothing.

use yomisuji_board::{Cpu, PieceKind, Position, Setup};
use yomisuji_eval::{Evaluation, Evaluator, Network};

use crate::data::game::SCORE_PER_LOGIT;
use crate::error::{Error, Result};
use crate::model::float::Model;
use crate::model::sample::Sample;

/// Positions within this many log-odds of level are those in which a pawn is measured.
const LEVEL: f32 = 1.0;
/// A barely trained network may think nothing of a pawn, so the scale is kept within reason.
const SCALES: std::ops::RangeInclusive<f32> = 200.0..=2000.0;
/// The largest mean difference between the float and the integer network, in log-odds.
const MAX_ROUNDING: f32 = 0.05;

pub(crate) struct Export {
    pub bytes: Vec<u8>,
    pub scale: f32,
    /// The mean difference between the float model and the engine's evaluation, in centipawns.
    pub rounding: f32,
}

pub(crate) fn export(model: &mut Model, positions: &[Position]) -> Result<Export> {
    let scale = calibrate(model, positions);
    let (outputs, count) = (predict(model, positions), positions.len() as f32);
    // Much of the rounding is the same in every position, and the bias can take that back.
    let (_, gaps) = round(model, scale, positions, &outputs)?;
    model.bias[0] -= gaps.iter().sum::<f32>() / count / scale;
    let (bytes, gaps) = round(model, scale, positions, &outputs)?;
    let rounding = gaps.iter().map(|gap| gap.abs()).sum::<f32>() / count;
    if rounding > MAX_ROUNDING * scale {
        return Err(Error::Training(format!(
            "the integer network is {rounding:.0} cp from the float model on average"
        )));
    }
    Ok(Export { bytes, scale, rounding })
}

/// The model's file, and by how many centipawns the engine's value of each position is above its output.
fn round(model: &Model, scale: f32, positions: &[Position], outputs: &[f32]) -> Result<(Vec<u8>, Vec<f32>)> {
    let bytes = model.parameters(scale)?.to_bytes();
    let network = Network::from_bytes(&bytes).map_err(|error| Error::Training(error.to_string()))?;
    let mut evaluation = Evaluation::new(network, Cpu::best());
    let gaps = positions.iter().zip(outputs).map(|(position, output)| {
        evaluation.reset(position);
        evaluation.evaluate(position) as f32 - output * scale
    });
    Ok((bytes, gaps.collect()))
}

/// The centipawns for one unit of log-odds at which winning a pawn is worth what the search takes it to be:
/// 100 for the pawn that one side loses, and 100 for the pawn that the other now holds.
fn calibrate(model: &mut Model, positions: &[Position]) -> f32 {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for (position, output) in positions.iter().zip(predict(model, positions)) {
        if output.abs() < LEVEL {
            after.extend(with_a_pawn_won(position).map(|won| Sample::new(&won, 0.5, false)));
            before.resize(after.len(), output);
        }
    }
    let gain: f32 = model.predict(&after).iter().zip(&before).map(|(after, before)| after - before).sum();
    if gain <= 0.0 {
        return SCORE_PER_LOGIT;
    }
    (PieceKind::Pawn.capture_value() as f32 * before.len() as f32 / gain)
        .clamp(*SCALES.start(), *SCALES.end())
}

/// The position with each of the opponent's pawns in turn moved to the hand of the side to move.
fn with_a_pawn_won(position: &Position) -> impl Iterator<Item = Position> + '_ {
    let us = position.side_to_move();
    position.pawns(!us).filter_map(move |taken| {
        let mut setup = Setup::from(position);
        setup.remove(taken);
        setup.add_to_hand(us, PieceKind::Pawn, 1);
        setup.position().ok()
    })
}

fn predict(model: &mut Model, positions: &[Position]) -> Vec<f32> {
    model.predict(&Vec::from_iter(positions.iter().map(|position| Sample::new(position, 0.5, false))))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use yomisuji_eval::native::Factor;

    use super::*;
    use crate::model::float::tests::{noisy, positions};

    #[test]
    fn the_engine_evaluates_as_the_float_model_does() {
        let mut rng = StdRng::seed_from_u64(1);
        let (mut model, positions) = (noisy(64, Factor::ALL, &mut rng), positions(200, &mut rng));
        let export = export(&mut model, &positions).unwrap();
        let size = predict(&mut model, &positions).iter().map(|output| output.abs()).sum::<f32>() / 200.0;
        assert!(export.rounding < 0.04 * size * export.scale, "{} cp in {size} log-odds", export.rounding);
    }
}
