//! Looking for our own mate.

use yomisuji_mate::Mate;

use super::prover::{Effort, Proof, Prover};
use crate::Line;
use crate::turn::Turn;

/// Before the search, the solver has one part in this many of a limit of nodes.
const NODE_SHARE: u64 = 12;
/// Or of the move's time.
const TIME_SHARE: u32 = 32;
/// With neither limit it has at most this many nodes.
const FIRST_NODES: u64 = 25_000;
/// It then tries again with one part in this many of the search's nodes.
const RETRY_SHARE: u64 = 32;
/// It starts afresh each time, so it waits until that is this many times its last try.
const RETRY_GROWTH: u64 = 4;
/// Once we have begun to give pieces away for a mate, the rest of it is worth this many times the effort.
const MATING_FACTOR: u32 = 16;

pub(super) struct Attack<'a> {
    turn: &'a Turn<'a>,
    mate: Option<Mate>,
    /// The nodes of the last try, unless there is nothing more to learn.
    tried: Option<u64>,
}

impl<'a> Attack<'a> {
    /// Makes the first try.
    pub(super) fn new(prover: &mut Prover<'_>, turn: &'a Turn<'a>, is_mating: bool) -> Attack<'a> {
        let nodes = match (turn.request.nodes, turn.request.depth) {
            (Some(nodes), _) => nodes / NODE_SHARE,
            (None, Some(depth)) => FIRST_NODES.min(32 << depth.min(16)),
            (None, None) if turn.handle.time_left().is_some() => u64::MAX,
            (None, None) => FIRST_NODES,
        };
        let factor = if is_mating { MATING_FACTOR } else { 1 };
        let mut attack = Attack { turn, mate: None, tried: None };
        attack.attempt(
            prover,
            Effort { nodes: nodes.saturating_mul(factor.into()), time_share: TIME_SHARE / factor },
        );
        attack
    }

    /// Tries again if a search with no known end has come far enough. Whether that found a mate.
    pub(super) fn retry(&mut self, prover: &mut Prover<'_>, search_nodes: u64) -> bool {
        let nodes = search_nodes / RETRY_SHARE;
        let is_due = self.tried.is_some_and(|tried| nodes / RETRY_GROWTH >= tried.max(1));
        if is_due {
            self.attempt(prover, Effort { nodes, time_share: TIME_SHARE });
        }
        is_due && self.has_mate()
    }

    fn attempt(&mut self, prover: &mut Prover<'_>, effort: Effort) {
        let (Turn { position, request, .. }, before) = (self.turn, prover.nodes);
        (self.mate, self.tried) = match prover.prove(position, effort, true) {
            Proof::Mate(mate, _) => {
                (request.candidates(position).contains(&mate.moves()[0]).then_some(mate), None)
            }
            Proof::NoMate => (None, None),
            Proof::Unknown => (None, Some(prover.nodes - before)),
        };
    }

    pub(super) fn has_mate(&self) -> bool {
        self.mate.is_some()
    }

    /// Puts the mate first, unless the search has a win of its own that is not known to be slower.
    pub(super) fn amend(&self, lines: &mut Vec<Line>, depth: u32) {
        let Some(mate) = &self.mate else { return };
        let is_slower = |plies: i32| mate.is_shortest() && plies as usize > mate.moves().len();
        let is_whole = lines[0].bound() == yomisuji_search::Bound::Exact;
        if !(is_whole && lines[0].mate_plies().is_some_and(|plies| plies > 0 && !is_slower(plies))) {
            lines.retain(|line| line.head() != Some(mate.moves()[0]));
            lines.insert(0, Line::solved(mate.moves().to_vec()).at_depth(depth));
        }
    }
}
