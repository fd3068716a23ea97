//! What the solver reports, while it runs and at the end.

use std::time::Duration;

use yomisuji_board::{Color, Move};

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
    /// every interposition counted. If it is not proved, either side may have better moves.
    pub fn is_shortest(&self) -> bool {
        self.shortest
    }
}

/// Why a search ended without an answer. It displays as its name in JSON, such as `too_long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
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
    /// The attacker mates, by this line.
    #[doc(alias = "proven")]
    Mate(Mate),
    /// It is proved that the attacker has no mate.
    #[doc(alias = "disproven")]
    NoMate,
    /// The search ended before it proved either, for this reason.
    Unknown(Unsolved),
}

/// The result of a search for a mate, whether or not it found one.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) answer: Answer,
    pub(crate) attacker: Color,
    pub(crate) escape: Option<Move>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Solution {
    /// The mate, the proof that there is none, or why the search ended too soon to tell.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The side that the answer is about. It is the problem's attacker, unless that side has no mate and is mated
    /// itself, as [`Problem::read`](crate::Problem::read) allows.
    pub fn attacker(&self) -> Color {
        self.attacker
    }

    /// The mate, if one was found. Only [`answer`](Self::answer) tells no mate from a search that ended too soon.
    pub fn mate(&self) -> Option<&Mate> {
        match &self.answer {
            Answer::Mate(mate) => Some(mate),
            Answer::NoMate | Answer::Unknown(_) => None,
        }
    }

    /// A move that escapes, if the defender starts and is not mated.
    pub fn escape(&self) -> Option<Move> {
        self.escape
    }

    /// The number of nodes that were searched.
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
#[non_exhaustive]
pub struct SolverStatus {
    /// The number of nodes that have been searched so far.
    pub nodes: u64,
    /// How long the search has run.
    pub elapsed: Duration,
    /// How full the transposition table is, in thousandths. At 1,000 its cheapest entries are dropped.
    pub hashfull: u32,
    /// The best mate so far. Once it has found a mate, the search looks for a shorter one.
    pub mate: Option<Mate>,
}
