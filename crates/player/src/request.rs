//! What is asked about one position: the limits of effort, and the terms of the search.

use yomisuji_board::{Move, Position, Rules};
use yomisuji_search::Limits;

use crate::TimeControl;

/// What to find out about a position, and how much to spend on it.
///
/// The first limit that is reached ends the work. With no limit it goes on until its [`Handle`](crate::Handle) is
/// stopped, or the result is certain.
///
/// ```
/// use std::time::Duration;
///
/// let three_lines_in_a_second = yomisuji_player::Request::default().multipv(3).time(Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) soft_nodes: Option<u64>,
    pub(crate) time: Option<TimeControl>,
    pub(crate) extra_lines: usize,
    pub(crate) searchmoves: Vec<Move>,
    pub(crate) rules: Option<Rules>,
    pub(crate) draw_value: i32,
    pub(crate) solver: SolverBudget,
    pub(crate) prunes_root: bool,
    pub(crate) analysis: bool,
}

/// What the solver may spend on looking for a mate by the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum SolverBudget {
    /// A small share of the request's own limits.
    #[default]
    Share,
    Own(yomisuji_mate::Limits),
    /// Nothing, and it does not check the search's move either.
    Off,
}

impl Request {
    /// Searches no deeper than this many plies.
    pub fn depth(self, depth: u32) -> Request {
        Request { depth: Some(depth), ..self }
    }

    /// Searches no more nodes than this. On one thread the result is then the same on every run and machine.
    ///
    /// The mate solver's nodes come on top of these, and are far fewer. If the solver refutes the chosen move at the
    /// very end, the search for another may add a sixteenth of `nodes`.
    pub fn nodes(self, nodes: u64) -> Request {
        Request { nodes: Some(nodes), ..self }
    }

    /// Starts no iteration of the search after this many nodes, but finishes the one that is under way.
    pub fn soft_nodes(self, nodes: u64) -> Request {
        Request { soft_nodes: Some(nodes), ..self }
    }

    /// Ends after a [`Duration`](std::time::Duration), or spends a fitting part of a player's clock, which is a
    /// [`TimeControl`]. The time runs from the start of the call.
    pub fn time(self, time: impl Into<TimeControl>) -> Request {
        Request { time: Some(time.into()), ..self }
    }

    /// Seeks this many lines (MultiPV), each with another first move. The default is one.
    pub fn multipv(self, lines: usize) -> Request {
        Request { extra_lines: lines.saturating_sub(1), ..self }
    }

    /// Considers only these first moves, and not the book. Illegal ones are ignored, and if none is legal all moves count.
    pub fn searchmoves(self, moves: &[Move]) -> Request {
        Request { searchmoves: moves.to_vec(), ..self }
    }

    /// Applies exactly these rules. The default is the 27-point rule with no move limit, [as it applies to the game](Rules::for_game), or for
    /// a [`Player`](crate::Player) those of its settings.
    pub fn rules(self, rules: Rules) -> Request {
        Request { rules: Some(rules), ..self }
    }

    /// Gives the solver these limits to look for a mate by the side to move, in place of a share of the request's.
    /// The search still gets all of its own time.
    pub fn solver_limits(self, limits: yomisuji_mate::Limits) -> Request {
        Request { solver: SolverBudget::Own(limits), ..self }
    }

    /// Leaves the mate solver out altogether. It is for searches so short that even its smallest share would show.
    pub fn without_solver(self) -> Request {
        Request { solver: SolverBudget::Off, ..self }
    }

    /// Prunes the first moves too, as [`Limits::prune_root`] does. It is for self-play at a few hundred nodes a move.
    pub fn prune_root(self) -> Request {
        Request { prunes_root: true, ..self }
    }

    /// Matters only to a [`Player`](crate::Player), which then answers as an [`Analyser`](crate::Analyser) always does:
    /// at full strength, with no book, and without resigning early.
    pub fn analysis(self) -> Request {
        Request { analysis: true, ..self }
    }

    /// The number of lines that are sought.
    pub(crate) fn lines(&self) -> usize {
        self.extra_lines.saturating_add(1)
    }

    /// The legal moves that may be chosen.
    pub(crate) fn candidates(&self, position: &Position) -> Vec<Move> {
        let legal = position.legal_moves();
        let listed = Vec::from_iter(legal.iter().copied().filter(|mv| self.searchmoves.contains(mv)));
        if listed.is_empty() { legal.to_vec() } else { listed }
    }

    /// Sets a depth and a number of nodes, or this request's where they are lower.
    pub(crate) fn at_most(&self, limits: Limits, depth: u32, nodes: u64) -> Limits {
        limits.depth(depth.min(self.depth.unwrap_or(depth))).nodes(nodes.min(self.nodes.unwrap_or(nodes)))
    }
}
