//! Training a network on shards.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yomisuji_files::Writer;

use crate::data::shard;
use crate::error::{Error, Result};
use crate::model::anchor::Anchor;
use crate::model::dataset::Dataset;
use crate::model::float::Model;
use crate::model::run::{Run, checkpoint_path};
use crate::model::settings::FitSettings;
use crate::model::{checkpoint, export, long};
use crate::player::Player;
use crate::progress::{Stage, StageProgress};
use crate::resume::{settle_setup, setup_path};
use crate::workers::{self, Purpose};

/// How training went.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FitReport {
    /// The loss on the last tenth or less of the positions trained on, before any long pass.
    pub training_loss: f64,
    /// The loss on the newest held-out games.
    pub validation_loss: f64,
    /// The centipawns for one unit of log-odds that make a pawn worth 100.
    pub scale: f32,
    /// The mean difference in centipawns between the engine's evaluation and the float model.
    pub rounding: f32,
    /// The number of positions that this call trained on.
    pub positions: u64,
    /// The time that this call trained for, including reading, validation and checkpoints.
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
/// added. A second call resumes from the checkpoint, which is removed at the end. The long pass has its own
/// curve and checkpoint, with `.long` added first.
///
/// # Errors
/// If a setting is out of range, a file is damaged or cannot be written, the checkpoint or `output` is of
/// another run, there are too few games, or training diverges.
#[doc(alias = "train", alias = "learn")]
pub fn fit(
    start: &Player,
    data: &[PathBuf],
    output: &Path,
    settings: &FitSettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<FitReport> {
    settings.architecture(start.parameters())?;
    let sources = data.iter().map(|source| shard::find(source)).collect::<Result<_>>()?;
    train_on_shards(start, sources, output, settings, &mut progress)
}

/// Does the work of [`fit`], given the shards of each source.
pub(crate) fn train_on_shards(
    start: &Player,
    sources: Vec<Vec<PathBuf>>,
    output: &Path,
    settings: &FitSettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<FitReport> {
    let architecture = settings.architecture(start.parameters())?;
    let shares = settings.shares(sources.len())?;
    let (shards, shards_by_source) = (sources.concat(), Vec::from_iter(sources.iter().map(Vec::len)));
    let dataset = Dataset::new(sources, &shares);
    let (epoch, fingerprint) = (dataset.epoch()?, dataset.fingerprint()?);
    let recipe_of = |settings: &FitSettings| settings.recipe(&architecture, start.parameters(), fingerprint);
    // A checkpoint with no setup knows only a checksum of its settings, so the first defaults have to be tried.
    let first = settings.resuming(&FitSettings::first_defaults()).with_length(epoch);
    let is_of_first =
        !setup_path(output).exists() && checkpoint::has_recipe(&checkpoint_path(output), recipe_of(&first));
    let settings =
        &if is_of_first { first } else { settings.with_length(epoch).starting_from(start.parameters()) };
    let (validation, positions) = dataset.held_out(settings)?;
    let mut rng = workers::rng_for(Purpose::Weights, settings.seed, 0);
    let mut model = Model::random(&architecture, workers::thread_pool(settings.threads)?, &mut rng);
    if let Some(parameters) = start.parameters() {
        model.adopt(parameters);
    }
    let is_anchored = settings.anchor > 0.0 && start.parameters().is_some();
    let anchor = is_anchored.then(|| Anchor::set(&mut model, &validation, settings.error_limit));
    let recipe = recipe_of(settings);
    let data = shard::checksum(&shards)?;
    // The recipe is that of a checkpoint, which does not depend on what follows the last one.
    let &FitSettings { anchor: pull, long_learning_rate, .. } = settings;
    let seal = shard::seal(&format!("fit {recipe} {pull} {long_learning_rate} {shards_by_source:?}"), data);
    let writer = Writer::reading(&shards);
    let network = writer.file(output).sealed(seal);
    output.parent().map(fs::create_dir_all).transpose().map_err(Error::io(output))?;
    network.check()?;
    let setup = json!({
        "anchored": pull > 0.0,
        "data": format!("{data:08x}"),
        "fit": FitSettings { threads: 1, anchor: 0.0, long_learning_rate: 0.0, ..settings.clone() },
        "network": start.name(),
        "shards_by_source": format!("{shards_by_source:?}"),
    });
    settle_checkpoint(output, &setup)?;
    let run = Run { settings: settings.clone(), dataset: &dataset, recipe, output: output.to_owned() };
    let long = long::after(&run, epoch);
    if let Some(long) = &long {
        settle_checkpoint(&long.output, &json!({ "anchor": pull, "long_rate": long_learning_rate }))?;
    }
    let first_length = settings.length();
    let total = first_length + long.as_ref().map_or(0, |long| long.settings.length());

    let began = Instant::now();
    let mut outcome = run.train(&mut model, &validation, |done| progress(Stage::Train.at(done, total)))?;
    if let Some(anchor) = anchor {
        anchor.pull(&mut model, pull);
    }
    if let Some(long) = &long {
        outcome.positions +=
            long::train(long, &mut model, |done| progress(Stage::Train.at(first_length + done, total)))?;
    }
    let elapsed = began.elapsed();

    let validation_loss = model.loss(&validation);
    let export = export::export(&mut model, &positions)?;
    network.write(&export.bytes)?;
    let outputs = long.iter().map(|long| &*long.output).chain([output]);
    for path in outputs.flat_map(|output| [checkpoint_path(output), setup_path(output)]) {
        if path.exists() {
            fs::remove_file(&path).map_err(Error::io(&path))?;
        }
    }
    Ok(FitReport {
        training_loss: outcome.training_loss,
        validation_loss,
        scale: export.scale,
        rounding: export.rounding,
        positions: outcome.positions,
        elapsed,
    })
}

/// Refuses another setup than that of the checkpoint of `output`, if there is one. A checkpoint with no setup still
/// refuses another recipe, but cannot name the difference.
fn settle_checkpoint(output: &Path, setup: &Value) -> Result<()> {
    let (path, has_begun) = (setup_path(output), checkpoint_path(output).exists());
    if has_begun && !path.exists() { Ok(()) } else { settle_setup(&path, setup, has_begun) }
}
