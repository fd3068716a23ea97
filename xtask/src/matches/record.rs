//! What is saved of a game.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two engines of a match, whichever colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::A, Seat::B];
}

/// An opening played with both colours. A is Black in the first game.
#[derive(Serialize, Deserialize)]
pub struct Pair {
    pub number: usize,
    pub games: [Game; 2],
}

impl Pair {
    /// A's half points, from 0 to 4.
    pub fn half_points(&self) -> usize {
        self.games.iter().map(Game::half_points).sum()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub black: Seat,
    pub winner: Option<Seat>,
    pub ending: Ending,
    /// The whole game, as it follows USI's `position`.
    pub position: String,
    /// For each move after the opening, the mover's score from Black's side, in centipawns.
    pub scores: Vec<Option<i32>>,
    /// A's, then B's.
    pub conduct: [Conduct; 2],
}

impl Game {
    /// A's half points, from 0 to 2.
    pub fn half_points(&self) -> usize {
        match self.winner {
            Some(Seat::A) => 2,
            None => 1,
            Some(Seat::B) => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Checkmate,
    Resignation,
    Declaration,
    Try,
    PerpetualCheck,
    Repetition,
    MoveLimit,
    AdjudicatedWin,
    AdjudicatedDraw,
    /// The loser's last fault says why.
    Forfeit,
}

/// What one engine did in a game.
#[derive(Default, Serialize, Deserialize)]
pub struct Conduct {
    pub effort: Effort,
    pub faults: Vec<Fault>,
}

/// Totals over an engine's moves.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Effort {
    pub moves: u64,
    pub micros: u64,
    pub longest_micros: u64,
    pub nodes: u64,
    pub depth: u64,
    pub ponder_hits: u64,
}

impl Effort {
    pub fn add(&mut self, other: Effort) {
        // Some of these numbers are whatever an engine chose to print.
        *self = Effort {
            moves: self.moves.saturating_add(other.moves),
            micros: self.micros.saturating_add(other.micros),
            longest_micros: self.longest_micros.max(other.longest_micros),
            nodes: self.nodes.saturating_add(other.nodes),
            depth: self.depth.saturating_add(other.depth),
            ponder_hits: self.ponder_hits.saturating_add(other.ponder_hits),
        };
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
    pub sfen: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Crash,
    Hang,
    IllegalMove,
    FalseDeclaration,
    LossOnTime,
    LateMove,
    IllegalPv,
    UnfinishedMatePv,
    PvMismatch,
    NoPv,
    IllegalPonderMove,
    UnaskedBestmove,
}

// People see the names that the record uses, so that they can search it for them.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
