//! The long pass, which ends the training with targets from far ahead in each game.
//!
//! A castle or a badly placed piece may not tell for tens of plies, and targets from a few plies ahead would take
//! many generations to carry that back. Those from far ahead are much noisier, so they get one pass at a low
//! rate, in which only what many games agree on is learnt.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::model::anchor;
use crate::model::dataset::Dataset;
use crate::model::float::Model;
use crate::model::run::Run;
use crate::model::settings::FitSettings;

/// Half of a target comes from more than twenty plies ahead.
const LAMBDA: f32 = 0.97;
/// Large errors are the rule with such targets.
const ERROR_LIMIT: f32 = 0.4;

pub(super) struct LongPass {
    pub settings: FitSettings,
    dataset: Dataset,
    /// Its checkpoint and its curve are named after this.
    pub output: PathBuf,
}

impl LongPass {
    /// The long pass that follows the main run, if its settings ask for one. An `epoch` is a number of positions.
    pub fn after(main: &FitSettings, dataset: &Dataset, epoch: f64, output: &Path) -> Option<LongPass> {
        if main.long_learning_rate == 0.0 {
            return None;
        }
        let settings = FitSettings {
            positions: epoch.ceil() as u64,
            learning_rate: Some(main.long_learning_rate),
            lambda: LAMBDA,
            error_limit: ERROR_LIMIT,
            weight_decay: 0.0,
            ..main.clone()
        };
        let dataset = dataset.with_blend(settings.blend());
        Some(LongPass { settings, dataset, output: output.with_added_extension("long") })
    }

    /// Trains on from the model of the main run, whose recipe is given, and counts the positions of this call.
    pub fn train(&self, model: &mut Model, recipe: u32, progress: impl FnMut(u64)) -> Result<u64> {
        let LongPass { settings, dataset, output } = self;
        let (validation, _) = dataset.held_out()?;
        anchor::sharpen(model, &validation, ERROR_LIMIT);
        model.restart_with_pieces_only();
        let mut hasher = crc32fast::Hasher::new_with_initial(recipe);
        hasher.update([settings.learning_rate(), settings.anchor].map(f32::to_le_bytes).as_flattened());
        let run = Run { settings, dataset, validation: &validation, recipe: hasher.finalize(), output };
        Ok(run.train(model, progress)?.positions)
    }
}
