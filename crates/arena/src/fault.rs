//! What a contestant can do wrong.

use std::fmt;

use serde::{Deserialize, Serialize};
use yomisuji_board::Position;

/// A breach of the rules, the clock or the protocol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    /// The kind of fault.
    pub kind: FaultKind,
    detail: String,
    sfen: String,
}

impl Fault {
    /// A fault that was made in this position.
    pub fn new(kind: FaultKind, detail: impl Into<String>, position: &Position) -> Fault {
        Fault { kind, detail: detail.into(), sfen: position.to_sfen() }
    }
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// The process ended.
    Crash,
    /// The engine did not answer `stop`, or had no clock and did not move within the timeout.
    Hang,
    /// The move is not legal.
    IllegalMove,
    /// The declaration is not allowed.
    FalseDeclaration,
    /// The clock was overrun by more than [`Conditions::time_margin`](crate::Conditions::time_margin).
    LossOnTime,
    /// The clock was overrun by more than [`Conditions::grace`](crate::Conditions::grace).
    LateMove,
    /// A line holds an illegal move.
    IllegalPv,
    /// The line of an exact mate score stops before the game is decided.
    UnfinishedMatePv,
    /// The move is not the head of the last first-ranked line.
    PvMismatch,
    /// The move came with no line.
    NoPv,
    /// The move after `ponder` is not legal.
    IllegalPonderMove,
    /// A second `bestmove` came, or one came while the engine was pondering.
    UnaskedBestmove,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {} at {}", self.kind, self.detail.escape_debug(), self.sfen)
    }
}

// People see the names that the record uses, so that they can search it for them.
impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
