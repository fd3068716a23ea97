//! The result of a classic search.

use crate::{Bound, Score};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    pub(super) nodes: u64,
    pub(super) leaves: u64,
    pub(super) researches: u64,
}

/// What a classic search found, and the work that it took.
#[derive(Clone, Debug)]
pub struct Finding<M> {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) line: Vec<M>,
    pub(super) work: Work,
}

impl<M> Finding<M> {
    /// The value for the side to move, or a bound on it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Which of these the score is.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The principal variation. A bound has none.
    pub fn line(&self) -> &[M] {
        &self.line
    }

    /// The moves made.
    pub fn nodes(&self) -> u64 {
        self.work.nodes
    }

    /// The positions that were evaluated, or judged by the rules.
    pub fn leaves(&self) -> u64 {
        self.work.leaves
    }

    /// How often a position was searched again, because a window was too narrow to give its value.
    pub fn researches(&self) -> u64 {
        self.work.researches
    }
}
