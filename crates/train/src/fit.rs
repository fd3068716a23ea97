//! Training a network on shards.

use std::fmt;
use std::fs;
use std::mem;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use yomisuji_eval::native::{Factor, Parameters, WIDTH_STEP};

use crate::adam::Step;
use crate::batch::{Batch, Layout};
use crate::curve::{self, Point};
use crate::dataset::Dataset;
use crate::error::{Error, Result, require};
use crate::files::write_atomically;
use crate::model::Model;
use crate::player::Player;
use crate::progress::{Progress, Stage};
use crate::sample::Sample;
use crate::target::Blend;
use crate::workers::{self, Purpose};
use crate::{checkpoint, export};

const DEFAULT_WIDTH: usize = 128;
const DEFAULT_FACTORS: [Factor; 4] = [Factor::Kind, Factor::Piece, Factor::Offset, Factor::KindByKing];
/// Validation and a checkpoint come ten times in a run, and at least once in this many positions.
const MAX_LAP: u64 = 20_000_000;
const MIN_LAPS: u64 = 10;
/// The share of a run in which the rate rises from nothing, while Adam learns the gradients' sizes.
const WARM_UP: f32 = 0.03;

/// The settings of [`fit`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitSettings {
    /// Decides the first weights and the order of the data.
    pub seed: u64,
    /// How many positions to train on, counting repeats.
    pub positions: u64,
    /// The neurons for each side, a multiple of 32. If `None`, those of the starting network, or 128.
    pub width: Option<usize>,
    /// The tables that make up the features. If empty, those of the starting network, or all but
    /// [`Factor::PieceByZone`] and [`Factor::PieceByKing`], which need more data than two cores make.
    pub factors: Vec<Factor>,
    /// The positions in one step.
    pub batch: usize,
    /// The highest learning rate. It falls to nothing in a straight line.
    pub rate: f32,
    /// The pull of the factors' weights towards zero.
    pub weight_decay: f32,
    /// The share of a position's target that comes from the next position's target and not its own score.
    pub lambda: f32,
    /// Shrinks what comes from the next position, so that a quicker win is a better one.
    pub discount: f32,
    /// The share of each target that is the game's result.
    pub result_weight: f32,
    /// How often a source's games are drawn, against those of the source after it.
    pub recency: f64,
    /// One thread can be busy for each 32 of the width, and one more with reading. The number does not
    /// change the result.
    pub threads: usize,
}

impl Default for FitSettings {
    fn default() -> FitSettings {
        FitSettings {
            seed: 1,
            positions: 20_000_000,
            width: None,
            factors: Vec::new(),
            batch: 8192,
            rate: 0.001,
            weight_decay: 1.0,
            lambda: 0.85,
            discount: 0.998,
            result_weight: 0.1,
            recency: 0.9,
            threads: workers::all_cores(),
        }
    }
}

impl FitSettings {
    /// Checks the settings, and gives the width and the factors.
    pub(crate) fn architecture(&self, start: Option<&Parameters>) -> Result<(usize, Vec<Factor>)> {
        require((1..=1 << 50).contains(&self.positions), "the number of positions must be from 1 to 2^50")?;
        require((1..=1 << 18).contains(&self.batch), "the batch must be from 1 to 262,144 positions")?;
        require(self.rate > 0.0 && self.rate <= 0.1, "the rate must be above 0 and at most 0.1")?;
        require((0.0..=5.0).contains(&self.weight_decay), "the weight decay must be from 0 to 5")?;
        let shares = [self.lambda.into(), self.discount.into(), self.result_weight.into(), self.recency];
        require(
            shares.iter().all(|share| (0.0..=1.0).contains(share)),
            "lambda, the discount, the result weight and the recency must be from 0 to 1",
        )?;
        workers::check_threads(self.threads)?;

        let width = self.width.or(start.map(Parameters::width)).unwrap_or(DEFAULT_WIDTH);
        require(
            (1..=Parameters::MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP),
            "the width must be a multiple of 32 up to 1,024",
        )?;
        let inherited = |factor: &Factor| start.is_some_and(|start| start.table(*factor).is_some());
        let mut factors = Factor::ALL.to_vec();
        factors.retain(|factor| match start {
            _ if !self.factors.is_empty() => self.factors.contains(factor),
            Some(_) => inherited(factor),
            None => DEFAULT_FACTORS.contains(factor),
        });
        let keeps_all = Factor::ALL.iter().all(|factor| factors.contains(factor) || !inherited(factor));
        require(
            keeps_all && start.is_none_or(|start| start.width() <= width),
            "the starting network can gain neurons and factors, but not lose any",
        )?;
        Ok((width, factors))
    }

    /// A checksum of all that shapes a run. It is part of the checkpoint format.
    fn recipe(&self, width: usize, factors: &[Factor], start: Option<&Parameters>, data: u32) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(data);
        let counts = [self.seed, self.positions, width as u64, self.batch as u64, self.recency.to_bits()];
        hasher.update(counts.map(u64::to_le_bytes).as_flattened());
        let rates = [self.rate, self.weight_decay, self.lambda, self.discount, self.result_weight];
        hasher.update(rates.map(f32::to_le_bytes).as_flattened());
        factors.iter().for_each(|factor| hasher.update(factor.name().as_bytes()));
        start
            .into_iter()
            .flat_map(Parameters::output_weights)
            .for_each(|weight| hasher.update(&weight.to_le_bytes()));
        hasher.finalize()
    }
}

/// How training went.
#[derive(Clone, Copy, Debug, PartialEq)]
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
pub fn fit(
    start: &Player,
    data: &[PathBuf],
    output: &Path,
    settings: &FitSettings,
    mut progress: impl FnMut(Progress),
) -> Result<FitReport> {
    let (width, factors) = settings.architecture(start.parameters())?;
    require(!output.is_dir(), "the output must be a file, not a folder")?;
    let &FitSettings { lambda, discount, result_weight, .. } = settings;
    let dataset = Dataset::open(data, settings.recency, Blend { lambda, discount, result_weight })?;
    let (validation, positions) = dataset.held_out()?;
    let mut model = Model::random(
        width,
        &factors,
        settings.threads,
        &mut workers::rng_for(Purpose::Weights, settings.seed, 0),
    );
    if let Some(parameters) = start.parameters() {
        model.adopt(parameters);
    }
    let recipe = settings.recipe(width, &factors, start.parameters(), dataset.fingerprint()?);
    let mut run = Run { settings, model, curve: Vec::new(), recipe, output };
    let resumed_at = run.resume()?;

    let began = Instant::now();
    run.train(&dataset, &validation, &mut progress)?;
    let elapsed = began.elapsed();
    let export = export::export(&mut run.model, &positions)?;
    write_atomically(output, &export.bytes)?;
    fs::remove_file(run.checkpoint()).map_err(Error::io(&run.checkpoint()))?;
    let last = run.curve.last().expect("a run has at least one step");
    Ok(FitReport {
        training_loss: last.training,
        validation_loss: last.validation,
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
        self.output.with_added_extension("checkpoint")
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
        let &FitSettings { seed, rate, weight_decay, .. } = self.settings;
        let size = self.settings.batch as u64;
        let steps = self.settings.positions.div_ceil(size);
        let lap = steps.div_ceil(MIN_LAPS).min(MAX_LAP.div_ceil(size));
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
            losses.push(self.model.train(&batch, step, weight_decay, |layout| {
                if number < steps {
                    loaded = load(&mut next, layout);
                }
            }));
            loaded?;
            mem::swap(&mut batch, &mut next);
            if number.is_multiple_of(lap) || number == steps {
                let training = losses.iter().sum::<f64>() / losses.len() as f64;
                let validation = self.model.loss(validation);
                self.record(Point { positions: number * size, training, validation })?;
                losses.clear();
            }
            progress(Progress { stage: Stage::Fit, done: number * size, total: steps * size });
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
