//! One schedule of learning rates, from its first step or its last checkpoint to its end.

use std::mem;
use std::path::{Path, PathBuf};

use yomisuji_files::{Placement, Seal, Writer, Written};

use crate::error::{Error, Result};
use crate::files::name_with_warning;
use crate::model::adam::Step;
use crate::model::batch::{Batch, Layout};
use crate::model::checkpoint;
use crate::model::curve::{self, Point};
use crate::model::dataset::Dataset;
use crate::model::float::Model;
use crate::model::sample::Sample;
use crate::model::settings::FitSettings;
use crate::workers::{self, Purpose};

/// A superbatch ends with validation and a checkpoint. A run has at least ten, of at most this many positions.
const MAX_SUPERBATCH: u64 = 20_000_000;
const MIN_SUPERBATCHES: u64 = 10;
/// The share of a run in which the learning rate rises from nothing, while Adam learns the gradients' sizes.
const WARM_UP: f32 = 0.03;

pub(crate) fn checkpoint_path(output: &Path) -> PathBuf {
    output.with_added_extension("checkpoint")
}

pub(super) struct Run<'a> {
    pub settings: FitSettings,
    pub dataset: &'a Dataset,
    /// What a checkpoint must have been made with.
    pub recipe: u32,
    /// The checkpoint and the picture of the curve are named after this.
    pub output: PathBuf,
}

/// How a run went.
pub(super) struct RunReport {
    /// The loss on its last superbatch.
    pub training_loss: f64,
    /// The positions trained on since it was resumed.
    pub positions: u64,
}

impl Run<'_> {
    /// Tells `progress` the positions done. The last checkpoint stays, so a second call only restores the result.
    pub fn train(
        &self,
        model: &mut Model,
        validation: &[Sample],
        mut progress: impl FnMut(u64),
    ) -> Result<RunReport> {
        let path = checkpoint_path(&self.output);
        let mut curve =
            if path.exists() { checkpoint::restore(&path, self.recipe, model)? } else { Vec::new() };
        let resumed_at = curve.last().map_or(0, |point| point.positions);
        let (seed, learning_rate) = (self.settings.seed, self.settings.learning_rate());
        let size = self.settings.batch as u64;
        let steps = self.settings.length() / size;
        let superbatch = steps.div_ceil(MIN_SUPERBATCHES).min(MAX_SUPERBATCH.div_ceil(size));
        let mut stream =
            self.dataset.stream(&self.settings, workers::rng_for(Purpose::Shuffle, seed, resumed_at));
        let (mut samples, mut losses) = (Vec::new(), Vec::new());
        let mut load = |batch: &mut Batch, layout: &Layout| -> Result<()> {
            stream.draw(size as usize, &mut samples).map(|()| batch.load(&samples, layout))
        };
        let (mut batch, mut next) = (Batch::default(), Batch::default());
        load(&mut batch, &model.layout)?;
        for number in resumed_at / size + 1..=steps {
            let time = (number as f32 - 0.5) / steps as f32;
            let step =
                Step::new(number, learning_rate * (time / WARM_UP).min((1.0 - time) / (1.0 - WARM_UP)));
            let mut loaded = Ok(());
            losses.push(model.train(&batch, step, &self.settings, |layout| {
                if number < steps {
                    loaded = load(&mut next, layout);
                }
            }));
            loaded?;
            mem::swap(&mut batch, &mut next);
            if number.is_multiple_of(superbatch) || number == steps {
                let training = losses.iter().sum::<f64>() / losses.len() as f64;
                let validation = model.loss(validation);
                if !(training + validation).is_finite() {
                    return Err(Error::Training("training has diverged: lower the learning rate".into()));
                }
                curve.push(Point { positions: number * size, training, validation });
                let picture = self.save(model, &curve)?;
                if number == steps {
                    name_with_warning(picture);
                }
                losses.clear();
            }
            progress(number * size);
        }
        let last = curve.last().expect("a run has at least one step");
        Ok(RunReport { training_loss: last.training, positions: last.positions - resumed_at })
    }

    /// Saves the checkpoint and the picture of the curve, and gives where that went.
    fn save(&self, model: &mut Model, curve: &[Point]) -> Result<Written> {
        checkpoint::save(&checkpoint_path(&self.output), self.recipe, model, curve)?;
        let picture = self.output.with_added_extension("svg");
        let svg = curve::to_svg(curve).map_err(|error| Error::file(&picture, error))?;
        let seal = Seal::new(Placement::Svg, [self.recipe.to_le_bytes()]);
        Ok(Writer::default().file(picture).sealed(seal).or_free_name().write(svg.as_bytes())?)
    }
}
