//! What to search, and for how long.

use yomisuji_board::{Move, Rules};

use crate::{Score, TimeControl};

/// What to search, and for how long. The first limit that is reached ends the search; by default there is
/// none, and one line is sought. Whatever the limits, a search takes the few nodes that a first line needs.
///
/// ```
/// use std::time::Duration;
///
/// let limits = yomisuji_search::Limits::default().multipv(3).depth(20).time(Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) soft_nodes: Option<u64>,
    pub(crate) time: Option<TimeControl>,
    pub(crate) extra_lines: usize,
    pub(crate) searchmoves: Vec<Move>,
    pub(crate) prunes_root: bool,
    pub(crate) rules: Rules,
    pub(crate) draw_value: i32,
}

impl Limits {
    /// Ends after the iteration of this depth, which is at least 1 and at most 120.
    pub fn depth(self, depth: u32) -> Limits {
        Limits { depth: Some(depth), ..self }
    }

    /// Ends after this many nodes, even within an iteration.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Starts no iteration after this many nodes.
    pub fn soft_nodes(self, nodes: u64) -> Limits {
        Limits { soft_nodes: Some(nodes), ..self }
    }

    /// Ends after a [`Duration`](std::time::Duration), or spends a fitting part of a player's clock.
    pub fn time(self, time: impl Into<TimeControl>) -> Limits {
        Limits { time: Some(time.into()), ..self }
    }

    /// Seeks this many lines (MultiPV): at least one, and at most one for each move.
    pub fn multipv(self, lines: usize) -> Limits {
        Limits { extra_lines: lines.saturating_sub(1), ..self }
    }

    /// Considers only these first moves. Illegal ones are ignored, and if none is legal all moves count.
    pub fn searchmoves(self, moves: &[Move]) -> Limits {
        Limits { searchmoves: moves.to_vec(), ..self }
    }

    /// Prunes the first moves as those of any other node, so some are never looked at. That makes a search of a
    /// few hundred nodes much stronger, since a hundred first moves would take them all.
    pub fn prune_root(self) -> Limits {
        Limits { prunes_root: true, ..self }
    }

    /// Counts a draw as this many centipawns for the side to move at the root, and the opposite for the other.
    #[doc(alias = "contempt")]
    pub fn draw_value(self, centipawns: i32) -> Limits {
        Limits { draw_value: Score::from_centipawns(centipawns).0, ..self }
    }

    /// Plays by these rules.
    pub fn rules(self, rules: Rules) -> Limits {
        Limits { rules, ..self }
    }
}
