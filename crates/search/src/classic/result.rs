//! The result of a classic search.

use crate::{Bound, Score};

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Counters {
    /// The number of moves made.
    pub nodes: u64,
    /// The number of positions that were evaluated, or scored by the rules.
    pub leaves: u64,
    /// How often a position was searched again, because a window was too narrow to give its value.
    pub researches: u64,
}

/// What a classic search found, and the work that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchResult<M> {
    /// The position's value for the side to move, or a bound on that value.
    pub score: Score,
    /// Whether the score is exact, a lower bound or an upper bound.
    pub bound: Bound,
    /// The principal variation, which is empty unless the score is exact.
    pub pv: Vec<M>,
    /// The work that the search took.
    pub counters: Counters,
}
