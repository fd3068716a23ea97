//! What a long step tells its caller.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// The steps of the pipeline. As text each is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Self-play, counted in games.
    Play,
    /// Training, counted in positions.
    Fit,
    /// A match, counted in games.
    Duel,
    /// Growing the pool of starts, counted in lines.
    Starts,
    /// Scoring old games again, counted in games.
    Rescore,
    /// Keeping a generation's candidate if it has won.
    Promote,
}

impl Stage {
    /// In the order of a generation.
    pub(crate) const ALL: [Stage; 6] =
        [Stage::Starts, Stage::Play, Stage::Rescore, Stage::Fit, Stage::Duel, Stage::Promote];

    pub(crate) fn at(self, done: u64, total: u64) -> Progress {
        Progress { stage: self, done, total }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Stage {
    type Err = Error;

    fn from_str(name: &str) -> Result<Stage, Error> {
        let stage = Stage::ALL.into_iter().find(|stage| stage.to_string() == name);
        stage.ok_or_else(|| Error::Setting(format!("{name} is no stage")))
    }
}

/// How far a step has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The step.
    pub stage: Stage,
    /// The work done, with that of an earlier run that this one resumes.
    pub done: u64,
    /// The work in all.
    pub total: u64,
}
