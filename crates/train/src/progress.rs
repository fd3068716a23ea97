//! The stages of the pipeline, and the progress that they report.

use std::fmt;

use clap::ValueEnum;

/// The stages of the pipeline, in the order in which a generation runs them. As text they are `starts`, `play`,
/// `rescore`, `fit`, `duel` and `promote`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Stage {
    /// Growing the pool of starts, counted in lines.
    Starts,
    /// Self-play, counted in games.
    Play,
    /// Scoring old games again, counted in games.
    Rescore,
    /// Training, counted in positions.
    #[value(name = "fit")]
    Train,
    /// A match, counted in games.
    #[value(name = "duel")]
    Match,
    /// Keeping a generation's candidate if it has won.
    Promote,
}

impl Stage {
    pub(crate) fn all() -> impl Iterator<Item = Stage> {
        Stage::value_variants().iter().copied()
    }

    pub(crate) fn at(self, done: u64, total: u64) -> StageProgress {
        StageProgress { stage: self, done, total }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("every stage has a name").get_name())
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
