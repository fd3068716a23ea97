//! One node of the alpha-beta search.
//!
//! The PV promise rests on one rule. A PV node returns a score inside its window only if it has just ended
//! its own line, or has extended the line of a PV child that did the same. Every shortcut either stays out
//! of PV nodes or returns a score outside the window.

use yomisuji_board::Move;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::evaluation::StaticEval;
use crate::Score;
use crate::ply::Depth;
use crate::transposition::Entry;
use crate::window::Window;

pub(super) trait NodeKind {
    /// Whether the window may be wider than null, so that the node may be on the principal variation.
    const PV: bool;
}

pub(super) struct Pv;
pub(super) struct NonPv;

impl NodeKind for Pv {
    const PV: bool = true;
}

impl NodeKind for NonPv {
    const PV: bool = false;
}

/// What is known of a node before its moves are searched.
pub(super) struct Node {
    pub(super) depth: Depth,
    /// Whether the node is expected to fail high.
    pub(super) cut_node: bool,
    pub(super) in_check: bool,
    pub(super) excluded: Option<Move>,
    /// The TT's entry, which is empty after a miss.
    pub(super) entry: Entry,
    pub(super) tt_hit: bool,
    /// The legal move to try first: the TT's, or that of the previous PV.
    pub(super) tt_move: Option<Move>,
    pub(super) tt_capture: bool,
    /// Whether the position is or has been on a principal variation.
    pub(super) tt_pv: bool,
    pub(super) eval: StaticEval,
    /// Whether the evaluation has risen since the same side last moved.
    pub(super) improving: bool,
    /// Whether the opponent's last move lowered its own evaluation.
    pub(super) opponent_worsening: bool,
}

impl<E: Evaluator> Worker<'_, E> {
    /// Fail-soft negamax: returns the position's value if that is inside the window, and otherwise a bound beyond the
    /// window.
    #[inline(always)]
    pub(super) fn search<N: NodeKind>(&mut self, window: Window, depth: Depth, cut_node: bool) -> Score {
        // However much its nodes are reduced, a line is at least half as long as the iteration is deep.
        let depth = if N::PV { depth.max((self.root_depth + 1) / 2 - self.ply.count()) } else { depth };
        if depth <= 0 {
            return self.quiesce::<N>(window);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<N>(window, depth, cut_node),
        )
    }

    #[inline(always)]
    fn search_node<N: NodeKind>(&mut self, window: Window, depth: Depth, cut_node: bool) -> Score {
        let window = if N::PV { window } else { Window::above(window.alpha) };
        if let Some(score) = self.decided_by_rule::<N>(window) {
            return score;
        }
        let mut node = self.probe::<N>(depth, cut_node);
        if let Some(score) = self.tt_cutoff::<N>(&node, window) {
            return score;
        }
        self.evaluate_node::<N>(&mut node);
        if let Some(score) = self.prune_by_evaluation::<N>(&node, window) {
            return score;
        }
        if let Some(score) = self.mate_in_one::<N>(&node.entry) {
            return score;
        }
        if let Some(score) = self.prune_by_shallow_search::<N>(&mut node, window) {
            return score;
        }
        self.search_moves::<N>(&node, window)
    }
}
