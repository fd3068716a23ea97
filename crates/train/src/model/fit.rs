//! Training a network on shards.

use std::fmt;
use std::fs;
use std::mem;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::data::shard;
use crate::error::{Error, Result, require};
use crate::files::write_atomically;
use crate::model::adam::Step;
use crate::model::anchor::Anchor;
use crate::model::batch::{Batch, Layout};
use crate::model::curve::{self, Point};
use crate::model::dataset::Dataset;
use crate::model::float::Model;
use crate::model::sample::Sample;
use crate::model::settings::FitSettings;
use crate::model::target::Blend;
use crate::model::{checkpoint, export};
use crate::player::Player;
use crate::progress::{Progress, Stage};
use crate::workers::{self, Purpose};

/// A superbatch ends with validation and a checkpoint. A run has at least ten, of at most this many positions.
const MAX_SUPERBATCH: u64 = 20_000_000;
const MIN_SUPERBATCHES: u64 = 10;
/// The share of a run in which the rate rises from nothing, while Adam learns the gradients' sizes.
const WARM_UP: f32 = 0.03;

/// How training went.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FitReport {
    /// The loss on the last tenth or less of the positions trained on.
    pub training_loss: f64,
    /// The loss on held-out games, newest first.
    pub validation_loss: f64,
    /// The centipawns for one unit of log-odds that make a pawn worth 100.
    pub scale: f32,
    /// The mean difference in centipawns between the engine's evaluation and the float model.
    pub rounding: f32,
    /// The positions that this call trained on.
    pub positions: u64,
    /// The time that those took, with reading, validation and checkpoints.
    pub elapsed: Duration,
}

impl fmt::Display for FitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FitReport { training_loss, validation_loss, scale, rounding, positions, elapsed } = self;
        let speed = *positions as f64 / elapsed.as_secs_f64();
        write!(f, "loss {training_loss:.5}, held out {validation_loss:.5}, scale {scale:.0}, ")?;
        write!(f, "rounding {rounding:.1} cp, {speed:.0} positions a second")
    }
}

/// Trains a network and writes it to `output`. `data` lists shards or folders of shards, oldest first.
/// Training starts from the network of `start`, or from random weights if that is the hand-written player.
///
/// The loss curve goes beside `output` with `.svg` added to the name, and a checkpoint with `.checkpoint`
/// added. A second call resumes from the checkpoint, which is removed at the end.
///
/// # Errors
/// If a setting is out of range, a file is damaged or cannot be written, the checkpoint is of another
/// run, there are too few games, or training diverges.
#[doc(alias = "train", alias = "learn")]
pub fn fit(
    start: &Player,
    data: &[PathBuf],
    output: &Path,
    settings: &FitSettings,
    mut progress: impl FnMut(Progress),
) -> Result<FitReport> {
    settings.architecture(start.parameters())?;
    let sources = data.iter().map(|source| shard::find(source)).collect::<Result<_>>()?;
    fit_shards(start, sources, output, settings, &mut progress)
}

pub(crate) fn checkpoint_path(output: &Path) -> PathBuf {
    output.with_added_extension("checkpoint")
}

/// As [`fit`], given the shards of each source.
pub(crate) fn fit_shards(
    start: &Player,
    sources: Vec<Vec<PathBuf>>,
    output: &Path,
    settings: &FitSettings,
    mut progress: impl FnMut(Progress),
) -> Result<FitReport> {
    let architecture = settings.architecture(start.parameters())?;
    require(!output.is_dir(), "the output must be a file, not a folder")?;
    let &FitSettings { lambda, discount, result_weight, .. } = settings;
    let shares = settings.shares(sources.len())?;
    let dataset = Dataset::new(sources, &shares, Blend { lambda, discount, result_weight });
    let by_passes = settings.passes.map(|passes| dataset.epoch().map(|epoch| (passes * epoch).ceil() as u64));
    let settings =
        &FitSettings { positions: by_passes.transpose()?.unwrap_or(settings.positions), ..settings.clone() };
    let (validation, positions) = dataset.held_out()?;
    let mut model = Model::random(
        &architecture,
        settings.threads,
        &mut workers::rng_for(Purpose::Weights, settings.seed, 0),
    );
    if let Some(parameters) = start.parameters() {
        model.adopt(parameters);
    }
    let is_anchored = settings.anchor > 0.0 && start.parameters().is_some();
    let anchor = is_anchored.then(|| Anchor::set(&mut model, &validation, settings.error_limit));
    let recipe = settings.recipe(&architecture, start.parameters(), dataset.fingerprint()?);
    let mut run = Run { settings, model, curve: Vec::new(), recipe, output };
    let resumed_at = run.resume()?;

    let began = Instant::now();
    run.train(&dataset, &validation, &mut progress)?;
    let elapsed = began.elapsed();
    if let Some(anchor) = anchor {
        anchor.pull(&mut run.model, settings.anchor);
    }
    let validation_loss = run.model.loss(&validation);
    let export = export::export(&mut run.model, &positions)?;
    write_atomically(output, &export.bytes)?;
    fs::remove_file(run.checkpoint()).map_err(Error::io(&run.checkpoint()))?;
    let last = run.curve.last().expect("a run has at least one step");
    Ok(FitReport {
        training_loss: last.training,
        validation_loss,
        scale: export.scale,
        rounding: export.rounding,
        positions: last.positions - resumed_at,
        elapsed,
    })
}

struct Run<'a> {
    settings: &'a FitSettings,
    model: Model,
    curve: Vec<Point>,
    recipe: u32,
    output: &'a Path,
}

impl Run<'_> {
    fn checkpoint(&self) -> PathBuf {
        checkpoint_path(self.output)
    }

    /// The positions trained on up to the last checkpoint.
    fn positions(&self) -> u64 {
        self.curve.last().map_or(0, |point| point.positions)
    }

    fn resume(&mut self) -> Result<u64> {
        let path = self.checkpoint();
        if path.exists() {
            self.curve = checkpoint::restore(&path, self.recipe, &mut self.model)?;
        } else if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(Error::io(folder))?;
        }
        Ok(self.positions())
    }

    fn train(
        &mut self,
        dataset: &Dataset,
        validation: &[Sample],
        progress: &mut impl FnMut(Progress),
    ) -> Result<()> {
        let &FitSettings { seed, rate, .. } = self.settings;
        let size = self.settings.batch as u64;
        let steps = self.settings.positions.div_ceil(size);
        let superbatch = steps.div_ceil(MIN_SUPERBATCHES).min(MAX_SUPERBATCH.div_ceil(size));
        let mut stream = dataset.stream(workers::rng_for(Purpose::Shuffle, seed, self.positions()));
        let (mut samples, mut losses) = (Vec::new(), Vec::new());
        let mut load = |batch: &mut Batch, layout: &Layout| -> Result<()> {
            stream.draw(size as usize, &mut samples).map(|()| batch.load(&samples, layout))
        };
        let (mut batch, mut next) = (Batch::default(), Batch::default());
        load(&mut batch, &self.model.layout)?;
        for number in self.positions() / size + 1..=steps {
            let time = (number as f32 - 0.5) / steps as f32;
            let step = Step::new(number, rate * (time / WARM_UP).min((1.0 - time) / (1.0 - WARM_UP)));
            let mut loaded = Ok(());
            losses.push(self.model.train(&batch, step, self.settings, |layout| {
                if number < steps {
                    loaded = load(&mut next, layout);
                }
            }));
            loaded?;
            mem::swap(&mut batch, &mut next);
            if number.is_multiple_of(superbatch) || number == steps {
                let training = losses.iter().sum::<f64>() / losses.len() as f64;
                let validation = self.model.loss(validation);
                self.record(Point { positions: number * size, training, validation })?;
                losses.clear();
            }
            progress(Stage::Fit.at(number * size, steps * size));
        }
        Ok(())
    }

    fn record(&mut self, point: Point) -> Result<()> {
        if !(point.training + point.validation).is_finite() {
            return Err(Error::Training("training has diverged: lower the rate".into()));
        }
        self.curve.push(point);
        checkpoint::save(&self.checkpoint(), self.recipe, &mut self.model, &self.curve)?;
        let picture = self.output.with_added_extension("svg");
        let svg = curve::to_svg(&self.curve).map_err(|error| Error::file(&picture, error))?;
        write_atomically(&picture, svg.as_bytes())
    }
}
