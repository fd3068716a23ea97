//! Play at full strength: the search, with the mate solver beside it.
//!
//! The search prunes, and so misses mates that df-pn proves in a few thousand nodes. The solver gets a small
//! share of the effort for two questions: do we mate, and does the search's move let the opponent? Its
//! shares are counted in nodes unless a clock runs, so a result by nodes is repeatable.

mod attack;
mod defence;
mod prover;

use yomisuji_eval::Evaluation;
use yomisuji_mate::Solver;
use yomisuji_search::{Engine, Limits, Report};

use self::attack::Attack;
use self::defence::Defence;
use self::prover::Prover;
use crate::Progress;
use crate::turn::Turn;

/// The most searches for one move. Each after the first leaves out the moves that the solver has refuted.
const MAX_SEARCHES: u32 = 6;
/// Such a search has one part in this many of the nodes, even if the earlier ones have used them all.
const LAST_SEARCH_SHARE: u64 = 16;
/// On the clock, a search has this many nodes to better the solver's mate. Nobody likes to wait for one.
const NODES_AFTER_MATE: u64 = 100_000;

pub(crate) struct Tools<'a> {
    pub(crate) engine: &'a mut Engine<Evaluation>,
    pub(crate) solver: &'a mut Solver,
    pub(crate) threads: usize,
}

/// `is_mating` says that the solver proved a mate at our last move, so there is one to find.
pub(crate) fn think(
    tools: Tools<'_>,
    turn: &Turn<'_>,
    is_mating: bool,
    report: &mut dyn FnMut(&Progress),
) -> Progress {
    let mut prover = Prover::new(tools.solver, turn);
    let attack = Attack::new(&mut prover, turn, is_mating);
    let (defence, threads) = (Defence::new(turn), tools.threads as u64);
    let mut thinking = Thinking { turn, prover, attack, defence, threads, earlier_nodes: 0, searches: 0 };
    loop {
        thinking.searches += 1;
        let limits = thinking.limits();
        let last = tools.engine.search(turn.position, &limits, turn.handle.search(), |latest| {
            thinking.after_iteration(latest, report);
        });
        if thinking.accepts(&last) {
            return thinking.progress(&last);
        }
        thinking.defence.screen(&mut thinking.prover, last.nodes() / threads);
        if thinking.defence.candidates().is_empty() {
            let lost = thinking.progress(&last);
            report(&lost);
            return lost;
        }
        thinking.earlier_nodes += last.nodes();
        turn.handle.resume_search();
    }
}

struct Thinking<'a> {
    turn: &'a Turn<'a>,
    prover: Prover<'a>,
    attack: Attack<'a>,
    defence: Defence<'a>,
    /// The solver runs on one thread, so its share is of the nodes of one.
    threads: u64,
    /// Those of the searches that the solver has overruled.
    earlier_nodes: u64,
    searches: u32,
}

impl Thinking<'_> {
    fn limits(&self) -> Limits {
        let Turn { position, request, settings, .. } = self.turn;
        let only = if self.searches == 1 { &request.only } else { self.defence.candidates() };
        let limits = settings.limits(position).multipv(settings.lines).searchmoves(only);
        let nodes =
            request.nodes.map(|all| all.saturating_sub(self.earlier_nodes).max(all / LAST_SEARCH_SHARE));
        nodes.into_iter().fold(request.depth.into_iter().fold(limits, Limits::depth), Limits::nodes)
    }

    fn after_iteration(&mut self, latest: &Report, report: &mut dyn FnMut(&Progress)) {
        if self.defence.is_refuted(latest) {
            return;
        }
        report(&self.progress(latest));
        let nodes = latest.nodes() / self.threads;
        if self.attack.retry(&mut self.prover, nodes) {
            report(&self.progress(latest));
        }
        let enough = if self.attack.has_mate() {
            let on_the_clock = self.turn.handle.time_left().is_some();
            on_the_clock && self.turn.settings.lines <= 1 && latest.nodes() >= NODES_AFTER_MATE
        } else {
            self.may_overrule() && self.defence.refutes_early(&mut self.prover, latest, nodes)
        };
        if enough {
            self.turn.handle.search().stop();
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
        self.searches < MAX_SEARCHES && !self.attack.has_mate() && !self.turn.handle.is_stopped()
    }

    /// The search's lines, with what the solver knows better.
    fn progress(&self, latest: &Report) -> Progress {
        let mut progress = Progress::searched(latest);
        self.defence.amend(&mut progress.lines, latest.depth());
        self.attack.amend(&mut progress.lines, latest.depth());
        progress.lines.truncate(self.turn.settings.lines.max(1));
        progress.nodes += self.earlier_nodes;
        self.turn.timed(progress)
    }
}
