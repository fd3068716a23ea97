//! Tuning the search constants by self-play.

mod spsa;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::spsa::{Parameter, Schedule, Spsa};
use crate::matches::journal::{self, Format, Journal};
use crate::matches::openings::random_stream;
use crate::matches::pool::{self, Assignment, Organizer};
use crate::matches::progress::Progress;
use crate::matches::record::Pair;
use crate::matches::setup::{Common, Entrant, Program, Setup};
use crate::matches::{even_count, unplayed};
use crate::peer::{Peer, Setting};

const FORMAT: Format = Format { name: "tune", version: 1 };
/// What the options of the constants begin with.
const PREFIX: &str = "Tune_";

/// Plays an engine against itself with its constants moved in opposite directions, and follows the winner.
#[derive(clap::Args)]
pub struct Args {
    /// An engine built with `--features tune`
    #[arg(required_unless_present = "report")]
    engine: Option<PathBuf>,
    /// The length of the whole run, an even number. The steps shrink towards its end
    #[arg(long, default_value = "10000", value_parser = even_count)]
    games: usize,
    /// Tune only the constants whose names begin with one of these
    #[arg(long, value_name = "PREFIX", value_delimiter = ',')]
    only: Vec<String>,
    /// How far each side's constants are moved at the end of the run, as a share of their ranges
    #[arg(long, value_name = "SHARE", default_value = "0.05", value_parser = share)]
    perturbation: f64,
    /// How far one more win than losses moves a constant at the end, as a share of its perturbation
    #[arg(long, value_name = "SHARE", default_value = "0.01", value_parser = share)]
    rate: f64,
    /// Play nothing, and print the values of this record so far
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    report: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

fn share(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|&share| 0.0 < share && share <= 1.0)
        .context("expected a number above 0, up to 1")
}

/// The header of a record.
#[derive(Serialize, Deserialize)]
struct Plan {
    games: Setup,
    schedule: Schedule,
    parameters: Vec<Parameter>,
}

/// An entry of a record.
#[derive(Serialize, Deserialize)]
struct Trial {
    /// For each constant, `+` if A had it raised and B lowered, else `-`.
    signs: String,
    pair: Pair,
}

pub fn run(args: Args) -> Result<()> {
    let spsa = match &args.report {
        Some(path) => {
            journal::read::<_, Trial>(path, FORMAT).and_then(|(plan, trials)| replay(plan, &trials))?
        }
        None => tune(&args)?,
    };
    for (parameter, value) in spsa.values() {
        println!("{} = {}", parameter.name, value.round() as i64);
    }
    Ok(())
}

fn tune(args: &Args) -> Result<Spsa> {
    let Args { engine, games, perturbation, rate, common, .. } = args;
    let program = Program::new(engine.as_ref().expect("clap requires the engine"), Vec::new())?;
    let entrant = common.entrant(program, Vec::new(), None, false);
    let (pairs, openings) = (games / 2, common.openings()?);
    let plan = Plan {
        parameters: parameters(&entrant, &args.only)?,
        schedule: Schedule { pairs, perturbation: *perturbation, rate: *rate },
        games: common.setup([entrant.clone(), entrant], &openings),
    };
    let tables = pool::seat(&plan.games, common.jobs.get().min(pairs))?;
    let (journal, trials): (_, Vec<Trial>) = Journal::open(common.record.as_deref(), FORMAT, &plan)?;

    let mut tuner = Tuner {
        todo: unplayed(pairs, trials.iter().map(|trial| trial.pair.number)),
        seed: plan.games.seed,
        spsa: replay(plan, &trials)?,
        progress: Progress::new(trials.len(), pairs),
        journal,
    };
    pool::play(tables, &openings, &mut tuner)?;
    Ok(tuner.spsa)
}

/// The constants to tune. Each starts from its default, or from the value that `--option` gives it.
fn parameters(entrant: &Entrant, only: &[String]) -> Result<Vec<Parameter>> {
    let peer = Peer::spawn(entrant.program.command()?)?;
    let declared = peer.options().iter().filter_map(|option| {
        let (default, range) = option.spin.clone().filter(|(_, range)| range.start() < range.end())?;
        let given = entrant.options.iter().rfind(|given| given.name.eq_ignore_ascii_case(&option.name));
        let start = given.and_then(|given| given.value.parse().ok()).unwrap_or(default);
        let name = option.name.strip_prefix(PREFIX)?.to_owned();
        Some(Parameter { name, start, min: *range.start(), max: *range.end() })
    });
    let mut parameters: Vec<Parameter> = declared.collect();
    ensure!(
        !parameters.is_empty(),
        "{} has no {PREFIX} options: build it with `--features tune`",
        peer.name()
    );
    for prefix in only {
        ensure!(
            parameters.iter().any(|known| known.name.starts_with(prefix)),
            "no constant begins with {prefix}"
        );
    }
    parameters
        .retain(|parameter| only.is_empty() || only.iter().any(|prefix| parameter.name.starts_with(prefix)));
    Ok(parameters)
}

fn replay(plan: Plan, trials: &[Trial]) -> Result<Spsa> {
    let complete = trials.iter().all(|trial| trial.signs.len() == plan.parameters.len());
    ensure!(complete, "the record is damaged: a pair lacks the sign of a constant");
    let mut spsa = Spsa::new(plan.parameters, plan.schedule);
    trials.iter().for_each(|trial| trial.teach(&mut spsa));
    Ok(spsa)
}

impl Trial {
    fn teach(&self, spsa: &mut Spsa) {
        let raised: Vec<bool> = self.signs.chars().map(|sign| sign == '+').collect();
        spsa.learn(self.pair.number, &raised, self.pair.half_points() as f64 - 2.0);
    }
}

struct Tuner {
    todo: Box<dyn Iterator<Item = usize> + Send>,
    seed: u64,
    spsa: Spsa,
    progress: Progress,
    journal: Journal,
}

impl Tuner {
    /// For each constant, whether A has it raised in this pair.
    fn raised(&self, number: usize) -> Vec<bool> {
        let mut random = random_stream(self.seed, number, "signs");
        self.spsa.values().map(|_| random.random()).collect()
    }

    /// The constants that have moved furthest for their ranges.
    fn status(&self) -> String {
        let mut values: Vec<_> = self.spsa.values().collect();
        let moved = |&(parameter, value): &(&Parameter, f64)| {
            (value - parameter.start as f64).abs() / parameter.range()
        };
        values.sort_by(|a, b| moved(b).total_cmp(&moved(a)));
        let describe = |(Parameter { name, start, .. }, value): &(&Parameter, f64)| {
            format!("{name} {start} -> {value:.1}")
        };
        values.iter().take(3).map(describe).collect::<Vec<_>>().join(", ")
    }
}

impl Organizer for Tuner {
    fn assign(&mut self) -> Option<Assignment> {
        let number = self.todo.next()?;
        let sides = self.spsa.perturbed(
            number,
            &self.raised(number),
            &mut random_stream(self.seed, number, "rounding"),
        );
        let options = sides.map(|values| {
            let names = self.spsa.values().map(|(parameter, _)| format!("{PREFIX}{}", parameter.name));
            names.zip(values).map(|(name, value)| Setting::new(&name, value)).collect()
        });
        Some(Assignment { number, options })
    }

    fn collect(&mut self, pair: Pair) -> Result<()> {
        let signs = self.raised(pair.number).iter().map(|&raised| if raised { '+' } else { '-' }).collect();
        let trial = Trial { signs, pair };
        self.journal.append(&trial)?;
        trial.teach(&mut self.spsa);
        self.progress.advance(&trial.pair, self.status());
        Ok(())
    }
}
