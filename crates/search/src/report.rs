//! What a search has found so far.

use std::time::Duration;

use yomisuji_board::Move;

use crate::Line;

/// How unsure the search has been of its best move, counted from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Instability {
    /// How often another move took the lead.
    pub best_move_changes: u32,
    /// How often the score fell outside the aspiration window.
    pub researches: u32,
    /// How often a move failed high, and then fell back when it was searched again.
    pub failed_fail_highs: u32,
    /// For how many iterations in a row the best move has stayed the same.
    pub stable_iterations: u32,
}

/// The state of a search: after an iteration, or at its end.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) lines: Vec<Line>,
    /// The lines of the last whole iteration, if one of `lines` is a bound.
    pub(crate) last_exact: Vec<Line>,
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) hashfull: u32,
    pub(crate) instability: Instability,
}

impl Report {
    /// Makes another move's line the only one.
    pub(crate) fn replace_line(&mut self, line: Line) {
        self.selective_depth = self.selective_depth.max(line.moves.len() as u32);
        self.instability.best_move_changes += 1;
        self.instability.stable_iterations = 0;
        (self.lines, self.last_exact) = (vec![line], Vec::new());
    }

    /// The best lines, in order of rank. There is at least one.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The latest lines that were all exact. They are the [`lines`](Self::lines), unless one of those is a bound.
    pub fn exact_lines(&self) -> &[Line] {
        if self.last_exact.is_empty() { &self.lines } else { &self.last_exact }
    }

    /// The first move of the best line. It is `None` if the game is lost, or is won by declaring: the line's
    /// ending tells which.
    pub fn best_move(&self) -> Option<Move> {
        self.lines[0].head()
    }

    /// The depth of the first line.
    pub fn depth(&self) -> u32 {
        self.lines[0].depth()
    }

    /// The deepest ply that a principal variation has reached.
    #[doc(alias = "seldepth")]
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }

    /// The nodes that all threads have searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How much of the table this search has filled, in thousandths.
    pub fn hashfull(&self) -> u32 {
        self.hashfull
    }

    /// How unsure the search has been.
    pub fn instability(&self) -> Instability {
        self.instability
    }
}
