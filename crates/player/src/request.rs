//! What is asked of one move.

use yomisuji_board::{Move, Position};
use yomisuji_search::Limits;

use crate::Time;

/// The limits of one move. The first that is reached ends the search. With none, a player at full strength
/// thinks until its [`Handle`](crate::Handle) stops it or starts its clock.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Time>,
    pub(crate) only: Vec<Move>,
    pub(crate) analysis: bool,
}

impl Request {
    /// Searches no deeper than this.
    pub fn depth(self, depth: u32) -> Request {
        Request { depth: Some(depth), ..self }
    }

    /// Searches no more nodes than this. The mate solver's are besides these, and far fewer. If the solver
    /// refutes the chosen move at the very end, finding another takes a sixteenth more.
    pub fn nodes(self, nodes: u64) -> Request {
        Request { nodes: Some(nodes), ..self }
    }

    /// Spends a fitting part of this clock, which runs from the start of the call.
    pub fn time(self, time: Time) -> Request {
        Request { time: Some(time), ..self }
    }

    /// Considers only these moves, and not the book. Illegal ones are ignored; if none is legal all count.
    pub fn searchmoves(self, moves: &[Move]) -> Request {
        Request { only: moves.to_vec(), ..self }
    }

    /// Seeks the truth about the position: at full strength, with no book, and without resigning early.
    pub fn analysis(self) -> Request {
        Request { analysis: true, ..self }
    }

    /// The legal moves that may be chosen.
    pub(crate) fn candidates(&self, position: &Position) -> Vec<Move> {
        let legal = position.legal_moves();
        let listed = Vec::from_iter(legal.iter().copied().filter(|mv| self.only.contains(mv)));
        if listed.is_empty() { legal.to_vec() } else { listed }
    }

    /// Sets a depth and a number of nodes, or this request's where they are lower.
    pub(crate) fn at_most(&self, limits: Limits, depth: u32, nodes: u64) -> Limits {
        limits.depth(depth.min(self.depth.unwrap_or(depth))).nodes(nodes.min(self.nodes.unwrap_or(nodes)))
    }
}
