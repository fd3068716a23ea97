//! The stages of the pipeline, and the progress that they report.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// The stages of the pipeline. As text they are `starts`, `play`, `rescore`, `fit`, `duel` and `promote`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Self-play, counted in games.
    Play,
    /// Training, counted in positions.
    Train,
    /// A match, counted in games.
    Match,
    /// Growing the pool of starts, counted in lines.
    Starts,
    /// Scoring old games again, counted in games.
    Rescore,
    /// Keeping a generation's candidate if it has won.
    Promote,
}

impl Stage {
    /// Every stage, in the order in which a generation runs them.
    pub(crate) const ALL: [Stage; 6] =
        [Stage::Starts, Stage::Play, Stage::Rescore, Stage::Train, Stage::Match, Stage::Promote];

    pub(crate) fn at(self, done: u64, total: u64) -> StageProgress {
        StageProgress { stage: self, done, total }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Stage::Starts => "starts",
            Stage::Play => "play",
            Stage::Rescore => "rescore",
            Stage::Train => "fit",
            Stage::Match => "duel",
            Stage::Promote => "promote",
        })
    }
}

impl FromStr for Stage {
    type Err = Error;

    fn from_str(name: &str) -> Result<Stage, Error> {
        let stage = Stage::ALL.into_iter().find(|stage| stage.to_string() == name);
        stage.ok_or_else(|| Error::Setting(format!("{name} is no stage")))
    }
}

/// How far a stage has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageProgress {
    /// The stage.
    pub stage: Stage,
    /// The work done, including that of an earlier run that this one resumes.
    pub done: u64,
    /// The total amount of work.
    pub total: u64,
}
