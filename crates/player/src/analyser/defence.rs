//! Checking that a move does not let the opponent mate (頓死).

use yomisuji_board::Move;
use yomisuji_search::{Line, Report};

use super::prover::{Allowance, Proof, Prover};
use crate::task::Task;

/// A check has one part in this many of the search's nodes so far, or of the move's time.
const CHECK_SHARE: u32 = 32;
/// The last check has at least this many nodes, and no earlier one is made until it would have them.
const MIN_NODES: u64 = 256;
/// A move is checked again once that would have this many times the nodes.
const RECHECK_GROWTH: u64 = 4;
/// The screening of all moves has one part in this many of the search's nodes, or of the move's time.
const SCREEN_SHARE: u32 = 4;
/// With no limit of nodes, it has at least this many.
const MIN_SCREEN_NODES: u64 = 100_000;

pub(super) struct Defence<'a> {
    task: &'a Task<'a>,
    /// The moves that are not refuted.
    candidates: Vec<Move>,
    /// The moves that were checked, each with the nodes that it withstood.
    checked: Vec<(Move, u64)>,
    /// The refuted moves, each with its mate, the longest first.
    refuted: Vec<Line>,
    /// The nodes of the latest refutation.
    cost: u64,
}

impl<'a> Defence<'a> {
    pub(super) fn new(task: &'a Task<'a>) -> Defence<'a> {
        let candidates = task.request.candidates(task.position);
        Defence { task, candidates, checked: Vec::new(), refuted: Vec::new(), cost: 0 }
    }

    pub(super) fn candidates(&self) -> &[Move] {
        &self.candidates
    }

    pub(super) fn is_refuted(&self, report: &Report) -> bool {
        self.refuted.iter().any(|line| line.head() == report.best_move())
    }

    /// Checks the best move during the search, while there is still time to find another.
    pub(super) fn refutes_early(&mut self, prover: &mut Prover<'_>, report: &Report, nodes: u64) -> bool {
        let nodes = nodes / u64::from(CHECK_SHARE);
        nodes >= MIN_NODES && self.check(prover, report, nodes)
    }

    pub(super) fn refutes_at_last(&mut self, prover: &mut Prover<'_>, report: &Report, nodes: u64) -> bool {
        self.check(prover, report, MIN_NODES.max(nodes / u64::from(CHECK_SHARE)))
    }

    fn check(&mut self, prover: &mut Prover<'_>, report: &Report, nodes: u64) -> bool {
        // Of a forced end the search knows as much as the solver.
        let is_open = report.lines()[0].score().centipawns().is_some();
        let Some(mv) = report.best_move().filter(|_| is_open) else { return false };
        let is_due =
            self.checked.iter().all(|&(old, withstood)| old != mv || nodes / RECHECK_GROWTH >= withstood);
        is_due && self.refutes(prover, mv, Allowance { nodes, time_share: CHECK_SHARE })
    }

    /// Tries the other moves after a refutation. A threat that one move ignores most do, at much the same
    /// cost, and the search would otherwise offer them one by one.
    pub(super) fn screen(&mut self, prover: &mut Prover<'_>, search_nodes: u64) {
        let Task { request, handle, .. } = self.task;
        let share = u64::from(SCREEN_SHARE);
        let allowance = request
            .soft_nodes
            .or(request.nodes)
            .map_or(MIN_SCREEN_NODES.max(search_nodes / share), |nodes| nodes / share);
        let (last_node, start) = (prover.nodes + allowance, handle.now());
        let effort = Allowance { nodes: 2 * self.cost + MIN_NODES, time_share: CHECK_SHARE };
        for mv in self.candidates.clone() {
            // As much time as this takes must be left for the search that follows.
            let spent = handle.now() - start;
            let is_late = handle
                .time_left()
                .is_some_and(|(time, left)| spent >= left.min(time.planned() / SCREEN_SHARE));
            if is_late || handle.is_stopped() || prover.nodes >= last_node {
                break;
            }
            self.refutes(prover, mv, effort);
        }
    }

    fn refutes(&mut self, prover: &mut Prover<'_>, mv: Move, effort: Allowance) -> bool {
        let after = self.task.position.after(&[mv]);
        match prover.prove(&after, effort, false) {
            Proof::Mate(mate, cost) => {
                self.candidates.retain(|&other| other != mv);
                self.refuted.push(Line::checkmate(after.side_to_move(), mate.moves()).preceded_by(mv));
                self.refuted.sort_by_key(Line::mate_plies);
                self.cost = cost;
                return true;
            }
            Proof::NoMate => self.checked.push((mv, u64::MAX)),
            Proof::Unknown => self.checked.push((mv, effort.nodes)),
        }
        false
    }

    /// Ranks the refuted moves with the search's other losses, the longest resistance first.
    pub(super) fn amend(&self, lines: &mut Vec<Line>, depth: u32) {
        if !self.refuted.is_empty() {
            lines.retain(|line| self.refuted.iter().all(|refuted| refuted.head() != line.head()));
            let shown = self.refuted.iter().take(self.task.request.lines());
            lines.extend(shown.map(|line| line.clone().with_depth(depth)));
            lines.sort_by_key(|line| line.mate_plies().filter(|&plies| plies <= 0));
        }
    }
}
