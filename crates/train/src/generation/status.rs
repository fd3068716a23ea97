//! How a campaign stands, read from its folder while its tasks run anywhere.

use std::fmt;
use std::fs;
use std::path::Path;

use super::plan::{self, Plan, RESULT};
use super::survey::Survey;
use super::task::{self, Note, State};
use crate::error::{Error, Result};
use crate::progress::Stage;

const SECONDS_AN_HOUR: f64 = 3600.0;

/// How a campaign stands. It displays as each finished generation's result, and the progress, the speed and
/// the failures of the one under way.
#[derive(Clone, Debug)]
pub struct Status {
    /// The result of each finished generation.
    pub results: Vec<String>,
    lines: Vec<String>,
    /// A message for each task of the latest generation that has failed or was killed, and each damaged shard.
    pub failures: Vec<String>,
}

impl Status {
    fn describe(&mut self, plan: &Plan) {
        let survey = Survey::of(&plan.folder, plan.own());
        self.lines
            .push(format!("tasks of generation {}, at {} nodes", plan.number, plan.settings.play.nodes));
        for stage in Stage::all().filter(|&stage| plan.tasks(stage) > 0) {
            let notes = Vec::from_iter((0..plan.tasks(stage)).map(|index| task::observe(plan, stage, index)));
            self.lines.push(format!("  {stage:8}{}{}", states(&notes), work(plan, stage, &notes, &survey)));
            for (index, note) in notes.iter().enumerate() {
                let mut add = |failure: &str| self.failures.push(format!("{stage} {index}: {failure}"));
                if note.restarts > 0 {
                    add(&format!("killed and begun again ({} in all)", note.restarts));
                }
                match &note.state {
                    State::Killed => add("killed"),
                    State::Failed(error) => add(error),
                    _ => {}
                }
            }
        }
        self.failures.extend(survey.damaged);
    }
}

fn states(notes: &[Note]) -> String {
    let name = |note: &Note| match note.state {
        State::Done => "done",
        State::Running => "running",
        State::Waiting => "not begun",
        State::Killed | State::Failed(_) => "failed",
    };
    let counts = ["done", "running", "not begun", "failed"].into_iter().filter_map(|state| {
        let count = notes.iter().filter(|note| name(note) == state).count();
        (count > 0).then(|| format!("{count} {state}"))
    });
    Vec::from_iter(counts).join(", ")
}

fn work(plan: &Plan, stage: Stage, notes: &[Note], survey: &Survey) -> String {
    let done: u64 = notes.iter().map(|note| note.done).sum();
    let total: u64 = notes.iter().map(|note| note.total).sum();
    match stage {
        Stage::Starts => format!("; {done} of {} lines", plan.settings.starts.count),
        Stage::Play => {
            let (games, positions) = (survey.games.games, survey.games.positions);
            let speed = speed(plan, notes, positions);
            format!("; {games} of {} games, {positions} positions{speed}", plan.settings.play.games)
        }
        Stage::Rescore => format!("; {done} games"),
        Stage::Train if total > 0 => format!("; {done} of {total} positions"),
        Stage::Match => format!("; {done} of {} games", 2 * plan.settings.duel.pairs),
        Stage::Train | Stage::Promote => String::new(),
    }
}

/// The speed of self-play over the time that its tasks have run, so that neither a queue nor a pause counts.
fn speed(plan: &Plan, notes: &[Note], positions: u64) -> String {
    let seconds: f64 = notes.iter().map(|note| note.seconds).sum();
    if seconds < 1.0 {
        return String::new();
    }
    let each_task = positions as f64 / seconds * SECONDS_AN_HOUR;
    let running = notes.iter().filter(|note| note.state == State::Running).count();
    let now = if running > 0 { format!(", {:.0} in all", each_task * running as f64) } else { String::new() };
    format!("; {:.0} positions an hour for each thread{now}", each_task / plan.threads(Stage::Play) as f64)
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failures = self.failures.iter().map(|failure| format!("  failure: {failure}"));
        f.write_str(
            &Vec::from_iter(self.results.iter().chain(&self.lines).cloned().chain(failures)).join("\n"),
        )
    }
}

/// Reads how the generations in `folder` stand, and changes nothing.
///
/// # Errors
/// If the folder holds no generation, or a result or the latest plan cannot be read.
pub fn status(folder: &Path) -> Result<Status> {
    let unfinished = plan::first_unfinished(folder);
    let results = (0..unfinished).map(|number| {
        let path = plan::home(folder, number).join(RESULT);
        Ok(fs::read_to_string(&path).map_err(Error::io(&path))?.trim_end().to_owned())
    });
    let mut status =
        Status { results: results.collect::<Result<_>>()?, lines: Vec::new(), failures: Vec::new() };
    match (unfinished.saturating_sub(1)..=unfinished).rfind(|&number| plan::exists(folder, number)) {
        Some(latest) => status.describe(&Plan::read(folder, latest)?),
        None if unfinished == 0 => return Err(Error::file(folder, "no generation has been planned here")),
        None => {}
    }
    Ok(status)
}
