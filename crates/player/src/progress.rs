//! The lines that a player reports, whether the search, the solver or the book gave them.

use std::time::Duration;

use yomisuji_board::Move;
use yomisuji_search::{Bound, Ending, Report};

use crate::Source;

/// A move, the play that is expected to follow it, and its score for the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    moves: Vec<Move>,
    centipawns: Option<i32>,
    mate_plies: Option<i32>,
    bound: Bound,
    depth: u32,
    source: Source,
    declares: bool,
}

impl Line {
    /// The moves, all legal. There are none if the game is over, or is won by declaring now.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The score, unless the end is forced or a book gives none.
    pub fn centipawns(&self) -> Option<i32> {
        self.centipawns
    }

    /// The plies to a forced end: positive for a win, else negative or 0.
    pub fn mate_plies(&self) -> Option<i32> {
        self.mate_plies
    }

    /// Whether the score is exact.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The depth of the search when the line was reported, or the depth that the book gives, or 0.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Where the line comes from.
    pub fn source(&self) -> Source {
        self.source
    }

    pub(crate) fn searched(line: &yomisuji_search::Line) -> Line {
        Line {
            moves: line.moves().to_vec(),
            centipawns: line.score().centipawns(),
            mate_plies: line.score().mate_plies(),
            bound: line.bound(),
            depth: line.depth(),
            source: Source::Search,
            declares: line.moves().is_empty() && line.ending() == Some(Ending::Declaration),
        }
    }

    /// A line that ends in checkmate, of either side.
    pub(crate) fn solved(moves: Vec<Move>) -> Line {
        let plies = moves.len() as i32;
        let mate_plies = Some(if plies % 2 == 1 { plies } else { -plies });
        Line { mate_plies, source: Source::Solver, ..Line::from_book(moves, None, 0) }
    }

    pub(crate) fn from_book(moves: Vec<Move>, centipawns: Option<i32>, depth: u32) -> Line {
        let (bound, source) = (Bound::Exact, Source::Book);
        Line { moves, centipawns, mate_plies: None, bound, depth, source, declares: false }
    }

    pub(crate) fn at_depth(self, depth: u32) -> Line {
        Line { depth, ..self }
    }

    pub(crate) fn with_source(self, source: Source) -> Line {
        Line { source, ..self }
    }

    pub(crate) fn head(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    pub(crate) fn declares(&self) -> bool {
        self.declares
    }

    pub(crate) fn is_loss(&self) -> bool {
        self.mate_plies.is_some_and(|plies| plies <= 0)
    }
}

/// What a player has found so far.
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) lines: Vec<Line>,
    selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    hashfull: u32,
}

impl Progress {
    /// The lines, in order of rank. There is at least one, and the first is of the move that it would play.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The deepest ply that a principal variation has reached.
    pub fn selective_depth(&self) -> u32 {
        self.lines.iter().map(|line| line.moves.len() as u32).fold(self.selective_depth, u32::max)
    }

    /// The nodes of the search, without the solver's.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time spent on the move.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How much of the table the search has filled, in thousandths.
    pub fn hashfull(&self) -> u32 {
        self.hashfull
    }

    pub(crate) fn searched(report: &Report) -> Progress {
        Progress {
            lines: report.lines().iter().map(Line::searched).collect(),
            selective_depth: report.selective_depth(),
            nodes: report.nodes(),
            elapsed: report.elapsed(),
            hashfull: report.hashfull(),
        }
    }

    pub(crate) fn unsearched(line: Line) -> Progress {
        Progress { lines: vec![line], selective_depth: 0, nodes: 0, elapsed: Duration::ZERO, hashfull: 0 }
    }
}
