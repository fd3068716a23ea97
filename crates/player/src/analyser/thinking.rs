//! One analysis: searches, each of which the solver may overrule.

use yomisuji_search::{Limits, Report};

use super::Analyser;
use super::attack::Attack;
use super::defence::Defence;
use super::prover::Prover;
use crate::Analysis;
use crate::request::SolverBudget;
use crate::task::Task;

/// The most searches for one move. Each after the first leaves out the moves that the solver has refuted.
const MAX_SEARCHES: u32 = 6;
/// Such a search has one part in this many of the nodes, even if the earlier ones have used them all.
const LAST_SEARCH_SHARE: u64 = 16;
/// On the clock, a search has this many nodes to better the solver's mate. Nobody likes to wait for one.
const NODES_AFTER_MATE: u64 = 100_000;

impl Analyser {
    /// `is_mating` says that the solver proved a mate at this side's last move, so there is one to find. The function
    /// is not generic, so that the search is compiled once, in this crate.
    pub(crate) fn think(
        &mut self,
        task: &Task<'_>,
        is_mating: bool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let mut prover = Prover::new(&mut self.solver, task);
        let attack = Attack::new(&mut prover, task, is_mating);
        let (defence, threads) = (Defence::new(task), self.threads as u64);
        let mut thinking = Thinking { task, prover, attack, defence, threads, earlier_nodes: 0, searches: 0 };
        loop {
            thinking.searches += 1;
            let limits = thinking.limits();
            let last = self.engine.search(task.position, &limits, task.handle.search(), |latest| {
                thinking.after_iteration(latest, report);
            });
            if thinking.accepts(&last) {
                return thinking.analysis(&last);
            }
            thinking.defence.screen(&mut thinking.prover, last.nodes() / threads);
            if thinking.defence.candidates().is_empty() {
                let lost = thinking.analysis(&last);
                report(&lost);
                return lost;
            }
            thinking.earlier_nodes += last.nodes();
            task.handle.resume_search();
        }
    }
}

struct Thinking<'a> {
    task: &'a Task<'a>,
    prover: Prover<'a>,
    attack: Attack<'a>,
    defence: Defence<'a>,
    /// The solver runs on one thread, so its share is of the nodes of one.
    threads: u64,
    /// The nodes of the searches that the solver has overruled.
    earlier_nodes: u64,
    searches: u32,
}

impl Thinking<'_> {
    fn limits(&self) -> Limits {
        let request = self.task.request;
        let moves = if self.searches == 1 { &request.searchmoves } else { self.defence.candidates() };
        let mut limits = self.task.limits().multipv(request.lines()).searchmoves(moves);
        let left = |all: u64| all.saturating_sub(self.earlier_nodes).max(all / LAST_SEARCH_SHARE);
        if let Some(depth) = request.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = request.nodes {
            limits = limits.nodes(left(nodes));
        }
        if let Some(nodes) = request.soft_nodes {
            limits = limits.soft_nodes(left(nodes));
        }
        if request.prunes_root { limits.prune_root() } else { limits }
    }

    fn after_iteration(&mut self, latest: &Report, report: &mut dyn FnMut(&Analysis)) {
        if self.defence.is_refuted(latest) {
            return;
        }
        report(&self.analysis(latest));
        let nodes = latest.nodes() / self.threads;
        if self.attack.retry(&mut self.prover, nodes) {
            report(&self.analysis(latest));
        }
        let enough = if self.attack.has_mate() {
            let on_the_clock = self.task.handle.time_left().is_some();
            on_the_clock && self.task.request.lines() == 1 && latest.nodes() >= NODES_AFTER_MATE
        } else {
            self.may_overrule() && self.defence.refutes_early(&mut self.prover, latest, nodes)
        };
        if enough {
            self.task.handle.search().stop();
        }
    }

    /// Whether the move that a search has ended on stands.
    fn accepts(&mut self, last: &Report) -> bool {
        let nodes = last.nodes() / self.threads;
        let refuted = self.defence.is_refuted(last)
            || (self.may_overrule() && self.defence.refutes_at_last(&mut self.prover, last, nodes));
        !refuted
    }

    fn may_overrule(&self) -> bool {
        self.task.request.solver != SolverBudget::Off
            && self.searches < MAX_SEARCHES
            && !self.attack.has_mate()
            && !self.task.handle.is_stopped()
    }

    /// The search's lines, with what the solver knows better.
    fn analysis(&self, latest: &Report) -> Analysis {
        let mut analysis = Analysis::searched(latest);
        analysis.amend(|lines| {
            let depth = lines[0].depth();
            self.defence.amend(lines, depth);
            self.attack.amend(lines, depth);
            lines.truncate(self.task.request.lines());
        });
        analysis.mate = self.attack.mate();
        analysis.nodes += self.earlier_nodes;
        self.task.timed(analysis)
    }
}
