//! What the solver reports, while it runs and at the end.

use std::time::Duration;

use yomisuji_board::Move;

/// A line that ends in checkmate, from a position where the mate is proved against every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mate {
    pub(crate) moves: Vec<Move>,
    pub(crate) shortest: bool,
}

impl Mate {
    /// The moves of both sides. Their number is odd, or even if the defender starts.
    #[doc(alias = "pv")]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the length is proved: the line is the shortest mate against the longest defence, with
    /// every interposition counted. If not, either side may have better moves.
    pub fn is_shortest(&self) -> bool {
        self.shortest
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// The stop flag was set.
    Stopped,
    /// There is no mate within [`Solver::MAX_PLIES`](crate::Solver::MAX_PLIES), but the checks go on.
    TooLong,
    /// A proof did not hold when its line was played out. Only a hash collision can cause this.
    Collision,
}

/// Whether the attacker mates by a series of checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It does.
    #[doc(alias = "proven")]
    Mate(Mate),
    /// It is proved that it does not.
    #[doc(alias = "disproven")]
    NoMate,
    /// Neither is proved.
    Unknown(Unsolved),
}

/// The result of [`Solver::solve`](crate::Solver::solve).
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) answer: Answer,
    pub(crate) escape: Option<Move>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Solution {
    /// What was proved.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The mate, if one was found.
    pub fn mate(&self) -> Option<&Mate> {
        match &self.answer {
            Answer::Mate(mate) => Some(mate),
            Answer::NoMate | Answer::Unknown(_) => None,
        }
    }

    /// If the defender starts and is not mated, a move that escapes.
    pub fn escape(&self) -> Option<Move> {
        self.escape
    }

    /// How many times a position was visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// The state of a running search. It is reported at the first mate, and once a second.
#[derive(Clone, Debug)]
pub struct SolverStatus {
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) hashfull: u32,
    pub(crate) mate: Option<Mate>,
}

impl SolverStatus {
    /// How many times a position has been visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has run.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How near the table is to being collected, in thousandths.
    pub fn hashfull(&self) -> u32 {
        self.hashfull
    }

    /// The best mate so far. Once there is one, the search is looking for a shorter one.
    pub fn mate(&self) -> Option<&Mate> {
        self.mate.as_ref()
    }
}
