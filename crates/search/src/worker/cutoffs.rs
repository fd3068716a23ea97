//! Ways to fail high or low without searching every move. None of them is open to a PV node.

use yomisuji_eval::Evaluator;

use super::Worker;
use super::node::{Node, NodeKind, NonPv};
use crate::picker::Picker;
use crate::ply::Depth;
use crate::window::Window;
use crate::{Bound, Score};

impl<E: Evaluator> Worker<'_, E> {
    /// The position has been searched deep enough before.
    #[inline(always)]
    pub(super) fn table_cutoff<N: NodeKind>(&mut self, node: &Node, window: Window) -> Option<Score> {
        let (entry, fails_high) = (&node.entry, node.entry.score >= window.beta);
        let deep_enough = entry.depth >= node.depth + Depth::from(fails_high) || entry.score.is_decisive();
        // A shallow result that is not the one expected is cheap to check.
        let credible = node.expects_cut == fails_high
            || node.depth > self.params.table_trust_depth()
            || entry.score.is_decisive();
        if N::PV || node.excluded.is_some() || !entry.settles(window.beta) || !deep_enough || !credible {
            return None;
        }
        if fails_high {
            self.learn_from_table_cutoff(node);
        }
        Some(entry.score)
    }

    /// The evaluation is so far from the window that no quiet move will matter.
    #[inline(always)]
    pub(super) fn cut_by_evaluation<N: NodeKind>(&mut self, node: &Node, window: Window) -> Option<Score> {
        if !may_guess::<N>(node, window) || node.in_check {
            return None;
        }
        self.razor(node, window).or_else(
            #[inline(always)]
            || self.stand_on_evaluation(node, window.beta),
        )
    }

    #[inline(always)]
    pub(super) fn cut_by_shallow_search<N: NodeKind>(
        &mut self,
        node: &mut Node,
        window: Window,
    ) -> Option<Score> {
        let speculative = may_guess::<N>(node, window);
        if speculative && !node.in_check {
            if let Some(score) = self.null_move(node, window.beta) {
                return Some(score);
            }
            node.improving |= node.appraisal.evaluation >= window.beta;
        }
        // With no move to try first, this node is costly and has not mattered before.
        if (N::PV || node.expects_cut) && node.first.is_none() && node.depth >= self.params.unguided_depth() {
            node.depth -= 1;
        }
        if speculative { self.probcut(node, window.beta) } else { None }
    }

    /// Far below alpha, only a capture can help.
    #[inline(always)]
    fn razor(&mut self, node: &Node, window: Window) -> Option<Score> {
        let margin = self.params.razor_base() + self.params.razor_per_depth() * node.depth * node.depth;
        if node.appraisal.estimate < window.alpha - margin {
            Some(self.quiesce::<NonPv>(window))
        } else {
            None
        }
    }

    /// Reverse futility: far above beta, some move will keep it so.
    #[inline(always)]
    fn stand_on_evaluation(&self, node: &Node, beta: Score) -> Option<Score> {
        let (params, estimate) = (&self.params, node.appraisal.estimate);
        let per_depth = params.standing_per_depth() - i32::from(!node.in_table) * params.standing_unseen();
        let credit = i32::from(node.improving) * params.standing_improving()
            + i32::from(node.opponent_worsening) * params.standing_worsening();
        let margin = per_depth * (1024 * node.depth - credit) / 1024
            + self.stack[self.ply.back(1)].merit / params.standing_history_scale();
        let applies = !node.was_pv
            && node.depth < params.standing_depth()
            && (node.first.is_none() || node.first_captures);
        (applies && estimate >= beta + margin.max(0)).then(|| beta.toward(estimate, 3))
    }

    /// If passing holds beta, so will a move. Drops make zugzwang rare, so there is no guard against it.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, beta: Score) -> Option<Score> {
        let (params, ply, surplus) = (&self.params, self.ply, node.appraisal.estimate - beta);
        let needed = beta + params.pass_base() - params.pass_per_depth() * node.depth;
        if !node.expects_cut
            || surplus < 0
            || node.appraisal.evaluation < needed
            || self.stack[ply.back(1)].played.is_none()
        {
            return None;
        }
        let reduction = params.pass_reduction()
            + node.depth / params.pass_depth_scale()
            + (surplus / params.pass_surplus_scale()).min(6);

        self.stack.pass(ply);
        self.position.pass();
        self.ply = ply.next();
        let score = -self.search::<NonPv>(-Window::reaching(beta), node.depth - reduction, false);
        self.position.unmake();
        self.ply = ply;
        // A mate after a pass is not a mate.
        (score >= beta).then_some(if score.is_win() { beta } else { score })
    }

    /// A capture that beats beta by a margin in a shallow search will beat beta in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, beta: Score) -> Option<Score> {
        let (params, entry) = (&self.params, &node.entry);
        let (depth, by_table) =
            (node.depth - params.probcut_reduction(), beta + params.table_probcut_margin());
        if entry.is_floor() && entry.depth >= depth && entry.score >= by_table && !entry.score.is_decisive() {
            return Some(by_table);
        }
        let raised = beta + params.probcut_margin() - i32::from(node.improving) * params.probcut_improving();
        if node.in_check
            || node.depth < params.probcut_depth()
            || raised.is_decisive()
            || entry.bound.is_some() && entry.score < raised
        {
            return None;
        }

        let mut picker = Picker::captures(node.first.filter(|_| node.first_captures));
        (self.stack[self.ply].merit, self.stack[self.ply].move_count) = (0, 0);
        while let Some(mv) = self.next_move(&mut picker) {
            if !self.position.exchange_at_least(mv, raised - node.appraisal.evaluation) {
                continue;
            }
            self.table.prefetch(self.position.key_after(mv));
            self.make(mv);
            let mut score = -self.quiesce::<NonPv>(-Window::reaching(raised));
            if score >= raised && depth > 0 {
                score = -self.search::<NonPv>(-Window::reaching(raised), depth, !node.expects_cut);
            }
            self.unmake();
            if self.stopped {
                return Some(Score::DRAW);
            } else if score >= raised {
                self.store(score, Bound::Lower, Some(mv), node.entry_at(depth.max(0) + 1));
                return Some(if score.is_win() { score } else { score - (raised - beta) });
            }
        }
        None
    }
}

/// Whether a likely result will do. It will not for a line, a test of singularity or a mate.
#[inline(always)]
fn may_guess<N: NodeKind>(node: &Node, window: Window) -> bool {
    !N::PV && node.excluded.is_none() && !window.beta.is_decisive()
}
