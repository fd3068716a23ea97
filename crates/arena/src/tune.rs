//! Tuning an engine's constants by self-play.

mod spsa;

use std::path::Path;

use serde::{Deserialize, Serialize};
use yomisuji_usi::protocol::OptionKind;

use self::spsa::{Parameter, Schedule, Spsa};
use crate::clock::Limit;
use crate::entrant::Entrant;
use crate::error::{Error, Result, require};
use crate::openings::random_stream;
use crate::run::journal::{self, Journal};
use crate::run::record::{Pair, Terms};
use crate::run::tables::{self, play_pair};
use crate::run::{RunSettings, Standings, unplayed};
use crate::usi::{Setting, UsiEngine};

const KIND: &str = "tune";
/// What the options of the constants begin with.
const PREFIX: &str = "Tune_";

/// The settings of [`tune`].
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct TuneSettings {
    /// The number of games, their openings and their record. The steps shrink towards the last game.
    #[arg(skip)]
    pub run: RunSettings,
    /// Only the constants whose names begin with one of these are tuned. If there is none, all are.
    #[arg(long, value_name = "PREFIX", value_delimiter = ',')]
    pub only: Vec<String>,
    /// How far each side's constants are moved at the end of the run, as a share of their ranges (`c_end`).
    #[arg(long, value_name = "SHARE", default_value_t = TuneSettings::default().perturbation)]
    pub perturbation: f64,
    /// How far one more win than losses moves a constant at the end, as a share of its perturbation (`r_end`).
    #[arg(long = "rate", value_name = "SHARE", default_value_t = TuneSettings::default().learning_rate)]
    pub learning_rate: f64,
}

impl Default for TuneSettings {
    fn default() -> TuneSettings {
        let run = RunSettings { games: 10_000, ..RunSettings::default() };
        TuneSettings { run, only: Vec::new(), perturbation: 0.05, learning_rate: 0.01 }
    }
}

/// The header of a record. It holds the constants' names, so a record outlives any renaming in the engine.
#[derive(Serialize, Deserialize)]
struct Plan {
    games: Terms,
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

/// Tunes the `spin` options whose names begin with `Tune_`, and returns each constant's name and value. The method is
/// SPSA: the engine plays itself with the constants moved in opposite directions, and they follow the winner.
///
/// # Errors
/// Those of [`play_match`](crate::play_match), or if the engine has no such option.
#[doc(alias = "spsa")]
pub fn tune(
    engine: &UsiEngine,
    limit: Limit,
    settings: &TuneSettings,
    mut progress: impl FnMut(&Standings),
) -> Result<Vec<(String, i64)>> {
    let &TuneSettings { ref run, ref only, perturbation, learning_rate } = settings;
    let are_shares = [perturbation, learning_rate].iter().all(|&share| 0.0 < share && share <= 1.0);
    require(are_shares, "the perturbation and the learning rate must be above 0, up to 1")?;
    let plan = Plan {
        games: run.setup([(); 2].map(|()| Entrant::usi(engine.clone(), limit).profile))?,
        schedule: Schedule { pairs: run.pairs(), perturbation, learning_rate },
        parameters: parameters(engine, only)?,
    };
    let tables = tables::seat(run, |_| engine.start(run.conditions))?;
    let (mut journal, trials): (_, Vec<Trial>) = Journal::open(run.record.as_deref(), KIND, &plan)?;

    let mut todo = unplayed(run.pairs(), trials.iter().map(|trial| trial.pair.number).collect());
    let mut spsa = plan.replay(&trials, run.record.as_deref().unwrap_or(Path::new("")))?;
    let mut pairs = trials.len();
    let signs = |spsa: &Spsa, number| spsa.draw_signs(random_stream(plan.games.seed, number, "signs"));
    progress(&Standings { pairs, status: spsa.headline(), latest: None });
    tables::play(
        tables,
        |[a, b], number| play_pair([a, b], number, &run.openings, &plan.games),
        |table, finished| {
            if let Some(pair) = finished {
                let trial = Trial { signs: signs(&spsa, pair.number), pair };
                journal.append(&trial)?;
                trial.teach(&mut spsa);
                pairs += 1;
                progress(&Standings { pairs, status: spsa.headline(), latest: Some(&trial.pair) });
            }
            let Some(number) = todo.next() else { return Ok(None) };
            let mut random = random_stream(plan.games.seed, number, "rounding");
            let sides = spsa.perturbed(number, &signs(&spsa, number), &mut random);
            for (contestant, values) in table.iter_mut().zip(sides) {
                contestant.game_options = plan.options(values);
            }
            Ok(Some(number))
        },
    )?;
    Ok(spsa.rounded())
}

/// The values so far of the tune in a record, which may still be growing.
///
/// # Errors
/// If the file cannot be read, is damaged, or is no record of a tune.
pub fn read_tune(record: &Path) -> Result<Vec<(String, i64)>> {
    let (plan, trials): (Plan, Vec<Trial>) = journal::read(record, KIND)?;
    Ok(plan.replay(&trials, record)?.rounded())
}

/// The constants to tune. Each starts from its default, or from the value that the engine is given.
fn parameters(engine: &UsiEngine, only: &[String]) -> Result<Vec<Parameter>> {
    let peer = engine.spawn()?;
    let tunable = peer.options.iter().filter_map(|option| {
        let OptionKind::Spin { default, min, max } = option.kind else { return None };
        let given = engine.options.iter().rfind(|given| given.is_named(&option.name));
        let start = given.and_then(|given| given.value.parse().ok()).unwrap_or(default);
        let name = option.name.strip_prefix(PREFIX)?.to_owned();
        (min < max).then_some(Parameter { name, start, min, max })
    });
    let mut parameters: Vec<Parameter> = tunable.collect();
    let advice = format!("{} has no {PREFIX} options: build it with `--features tune`", peer.name());
    require(!parameters.is_empty(), advice)?;
    for prefix in only {
        let is_known = parameters.iter().any(|known| known.name.starts_with(prefix));
        require(is_known, format!("no constant begins with {prefix}"))?;
    }
    parameters
        .retain(|parameter| only.is_empty() || only.iter().any(|prefix| parameter.name.starts_with(prefix)));
    Ok(parameters)
}

impl Plan {
    /// The USI options that give the constants these values.
    fn options(&self, values: Vec<i64>) -> Vec<Setting> {
        let names = self.parameters.iter().map(|parameter| format!("{PREFIX}{}", parameter.name));
        names.zip(values).map(|(name, value)| Setting::new(&name, value)).collect()
    }

    fn replay(&self, trials: &[Trial], record: &Path) -> Result<Spsa> {
        if trials.iter().any(|trial| trial.signs.len() != self.parameters.len()) {
            return Err(Error::file("read the record", record, "a pair lacks the sign of a constant"));
        }
        let mut spsa = Spsa::new(self.parameters.clone(), self.schedule);
        trials.iter().for_each(|trial| trial.teach(&mut spsa));
        Ok(spsa)
    }
}

impl Trial {
    fn teach(&self, spsa: &mut Spsa) {
        spsa.learn(self.pair.number, &self.signs, self.pair.half_points() as f64 - 2.0);
    }
}
