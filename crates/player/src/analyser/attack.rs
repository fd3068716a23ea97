//! Looking for a mate by the side to move.

use yomisuji_mate::Mate;
use yomisuji_search::{Bound, Line};

use super::prover::{Allowance, Proof, Prover};
use crate::request::SolverBudget;
use crate::task::Task;

/// Before the search, the solver has one part in this many of a limit of nodes.
const NODE_SHARE: u64 = 12;
/// On the clock, it has one part in this many of the move's time.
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
    task: &'a Task<'a>,
    mate: Option<Mate>,
    /// The nodes of the last try, unless there is nothing more to learn.
    tried: Option<u64>,
}

impl<'a> Attack<'a> {
    /// Makes the first try.
    pub(super) fn new(prover: &mut Prover<'_>, task: &'a Task<'a>, is_mating: bool) -> Attack<'a> {
        let mut attack = Attack { task, mate: None, tried: None };
        match &task.request.solver {
            SolverBudget::Share => attack.attempt(prover, first_effort(task, is_mating)),
            SolverBudget::Own(limits) => {
                attack.accept(prover.prove_within(task.position, limits));
                task.handle.restart_clock();
            }
            SolverBudget::Off => {}
        }
        attack
    }

    /// Tries again if a search with no known end has come far enough. Returns whether that found a mate.
    pub(super) fn retry(&mut self, prover: &mut Prover<'_>, search_nodes: u64) -> bool {
        let nodes = search_nodes / RETRY_SHARE;
        let is_due = self.tried.is_some_and(|tried| nodes / RETRY_GROWTH >= tried.max(1));
        if is_due {
            self.attempt(prover, Allowance { nodes, time_share: TIME_SHARE });
        }
        is_due && self.has_mate()
    }

    fn attempt(&mut self, prover: &mut Prover<'_>, effort: Allowance) {
        let before = prover.nodes;
        let proof = prover.prove(self.task.position, effort, true);
        self.tried = matches!(proof, Proof::Unknown).then(|| prover.nodes - before);
        self.accept(proof);
    }

    fn accept(&mut self, proof: Proof) {
        if let Proof::Mate(mate, _) = proof
            && self.task.request.candidates(self.task.position).contains(&mate.moves()[0])
        {
            self.mate = Some(mate);
        }
    }

    pub(super) fn mate(&self) -> Option<Line> {
        Some(Line::checkmate(self.task.position.side_to_move(), self.mate.as_ref()?.moves()))
    }

    pub(super) fn has_mate(&self) -> bool {
        self.mate.is_some()
    }

    /// Puts the mate first, unless the search has a win of its own that is not known to be slower.
    pub(super) fn amend(&self, lines: &mut Vec<Line>, depth: u32) {
        let Some(mate) = &self.mate else { return };
        let is_slower = |plies: i32| mate.is_shortest() && plies as usize > mate.moves().len();
        let is_whole = lines[0].bound() == Bound::Exact;
        if !(is_whole && lines[0].mate_plies().is_some_and(|plies| plies > 0 && !is_slower(plies))) {
            lines.retain(|line| line.head() != Some(mate.moves()[0]));
            lines.insert(
                0,
                Line::checkmate(self.task.position.side_to_move(), mate.moves()).with_depth(depth),
            );
        }
    }
}

fn first_effort(task: &Task<'_>, is_mating: bool) -> Allowance {
    let nodes = match (task.request.soft_nodes.or(task.request.nodes), task.request.depth) {
        (Some(nodes), _) => nodes / NODE_SHARE,
        (None, Some(depth)) => FIRST_NODES.min(32 << depth.min(16)),
        (None, None) if task.handle.time_left().is_some() => u64::MAX,
        (None, None) => FIRST_NODES,
    };
    let factor = if is_mating { MATING_FACTOR } else { 1 };
    Allowance { nodes: nodes.saturating_mul(factor.into()), time_share: TIME_SHARE / factor }
}
