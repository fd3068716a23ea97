//! What a long step tells its caller.

/// The steps of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Self-play, counted in games.
    Play,
    /// Training, counted in positions.
    Fit,
    /// A match, counted in games.
    Duel,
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
