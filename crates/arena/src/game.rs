//! A finished game, and how each side behaved in it.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use yomisuji_board::{Color, Position};

use crate::contestant::Answer;
use crate::fault::Fault;

/// A game that the referee has ended.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// The last position, with all the moves that led to it, including those of the opening.
    pub position: Position,
    /// The winner, or `None` for a draw.
    pub winner: Option<Color>,
    /// How the game ended.
    pub termination: Termination,
    /// For each move after the opening, the mover's score from Black's side.
    pub scores: Vec<Option<i32>>,
    /// Black's conduct, then White's.
    pub(crate) conduct: [Conduct; 2],
}

impl PlayedGame {
    /// What one side did wrong, in order.
    pub fn faults(&self, color: Color) -> &[Fault] {
        &self.conduct[color.index()].faults
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Termination {
    /// The loser has no legal move.
    Checkmate,
    /// The loser gave up.
    Resignation,
    /// The winner declared by the entering-king rule.
    Declaration,
    /// The winner's king reached the other's starting square.
    Try,
    /// The loser checked all through a fourfold repetition.
    PerpetualCheck,
    /// A draw by fourfold repetition (sennichite).
    Repetition,
    /// A draw by the move limit.
    MoveLimit,
    /// The scores showed a winner.
    AdjudicatedWin,
    /// The scores stayed level.
    AdjudicatedDraw,
    /// The loser forfeited the game, and its last fault says why.
    Forfeit,
}

/// What one side did in a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conduct {
    pub effort: MoveTotals,
    pub faults: Vec<Fault>,
}

/// Totals over one side's moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MoveTotals {
    pub moves: u64,
    pub micros: u64,
    pub longest_micros: u64,
    pub nodes: u64,
    pub depth: u64,
    pub ponder_hits: u64,
}

impl MoveTotals {
    pub fn of(&Answer { nodes, depth, is_ponder_hit, .. }: &Answer, time: Duration) -> MoveTotals {
        let micros = time.as_micros() as u64;
        MoveTotals {
            moves: 1,
            micros,
            longest_micros: micros,
            nodes,
            depth,
            ponder_hits: is_ponder_hit.into(),
        }
    }

    pub fn add(&mut self, other: MoveTotals) {
        // Some of these numbers are whatever an engine chose to print.
        *self = MoveTotals {
            moves: self.moves.saturating_add(other.moves),
            micros: self.micros.saturating_add(other.micros),
            longest_micros: self.longest_micros.max(other.longest_micros),
            nodes: self.nodes.saturating_add(other.nodes),
            depth: self.depth.saturating_add(other.depth),
            ponder_hits: self.ponder_hits.saturating_add(other.ponder_hits),
        };
    }
}

/// Displays the name that a record uses.
impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
