//! The long pass, which ends the training with targets from far ahead in each game.
//!
//! A castle or a badly placed piece may not tell for tens of plies, and targets from a few plies ahead would take
//! many generations to carry that back. Those from far ahead are much noisier, so they get one pass at a low
//! rate, in which only what many games agree on is learnt.

use crate::error::Result;
use crate::model::anchor;
use crate::model::float::Model;
use crate::model::run::Run;
use crate::model::settings::FitSettings;

/// Half of a target comes from more than twenty plies ahead.
const LAMBDA: f32 = 0.97;
/// Large errors are the rule with such targets.
const ERROR_LIMIT: f32 = 0.4;

/// The long pass that follows the main run, if its settings ask for one. An `epoch` is a number of positions.
pub(super) fn after<'a>(main: &Run<'a>, epoch: f64) -> Option<Run<'a>> {
    if main.settings.long_learning_rate == 0.0 {
        return None;
    }
    let settings = FitSettings {
        positions: epoch.ceil() as u64,
        learning_rate: Some(main.settings.long_learning_rate),
        lambda: LAMBDA,
        error_limit: ERROR_LIMIT,
        weight_decay: 0.0,
        ..main.settings.clone()
    };
    let mut hasher = crc32fast::Hasher::new_with_initial(main.recipe);
    hasher.update([settings.learning_rate(), settings.anchor].map(f32::to_le_bytes).as_flattened());
    let output = main.output.with_added_extension("long");
    Some(Run { settings, dataset: main.dataset, recipe: hasher.finalize(), output })
}

/// Trains on from the model of the main run, and counts the positions of this call.
pub(super) fn train(pass: &Run, model: &mut Model, progress: impl FnMut(u64)) -> Result<u64> {
    let (validation, _) = pass.dataset.held_out(&pass.settings)?;
    anchor::sharpen(model, &validation, ERROR_LIMIT);
    model.restart_with_pieces_only();
    Ok(pass.train(model, &validation, progress)?.positions)
}
