//! What is known of a position: its best lines, and what they cost.

use std::time::Duration;

use yomisuji_board::Move;
use yomisuji_search::{Instability, Line, Report};

/// The best lines of a position, from the search and the mate solver together, and the effort that they took.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) lines: Vec<Line>,
    pub(crate) exact_lines: Vec<Line>,
    pub(crate) mate: Option<Line>,
    selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    hashfull: u32,
    instability: Instability,
}

impl Analysis {
    /// The best line.
    pub fn line(&self) -> &Line {
        &self.lines[0]
    }

    /// The first move of the best line. There is none if the game is over, or is won by declaring now.
    pub fn best_move(&self) -> Option<Move> {
        self.line().head()
    }

    /// The lines, best first. There is at least one, and at most as many as [were asked for](crate::Request::multipv).
    /// From a book, the line of the move that is played comes first.
    ///
    /// If the search ended just as a move proved better than the rest, that move's line is only a
    /// [bound](Line::bound), with no moves after the first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The lines of the last depth that was finished, all with exact scores and all their moves. Show these to people.
    /// They differ from [`lines`](Self::lines) only if one of those is a bound.
    pub fn exact_lines(&self) -> &[Line] {
        &self.exact_lines
    }

    /// The mate by a series of checks that the solver proved for the side to move, if it found one.
    pub fn mate(&self) -> Option<&Line> {
        self.mate.as_ref()
    }

    /// The deepest ply that a principal variation has reached.
    #[doc(alias = "seldepth")]
    pub fn selective_depth(&self) -> u32 {
        self.lines.iter().map(|line| line.moves().len() as u32).fold(self.selective_depth, u32::max)
    }

    /// The nodes of the search, without the solver's.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time spent so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How much of the transposition table the search has filled, in thousandths.
    pub fn hashfull(&self) -> u32 {
        self.hashfull
    }

    /// How unsure the search has been of its best move.
    pub fn instability(&self) -> Instability {
        self.instability
    }

    pub(crate) fn searched(report: &Report) -> Analysis {
        Analysis {
            selective_depth: report.selective_depth(),
            nodes: report.nodes(),
            hashfull: report.hashfull(),
            instability: report.instability(),
            ..Analysis::unsearched(report.lines().to_vec(), report.exact_lines().to_vec())
        }
    }

    /// An analysis that took no effort.
    pub(crate) fn unsearched(lines: Vec<Line>, exact_lines: Vec<Line>) -> Analysis {
        let (mate, selective_depth, nodes, elapsed, hashfull, instability) = Default::default();
        Analysis { lines, exact_lines, mate, selective_depth, nodes, elapsed, hashfull, instability }
    }

    /// Changes the lines and the exact lines alike.
    pub(crate) fn amend(&mut self, change: impl Fn(&mut Vec<Line>)) {
        change(&mut self.lines);
        change(&mut self.exact_lines);
    }
}
