//! Ways to fail high or low without searching every move. A PV node uses none of them.

use yomisuji_board::PieceKind;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::node::{Node, NodeKind, NonPv};
use crate::movepick::MovePicker;
use crate::ply::Depth;
use crate::window::Window;
use crate::{Bound, Score};

impl<E: Evaluator> Worker<'_, E> {
    /// TT cutoff: the position has been searched deep enough before.
    #[inline(always)]
    pub(super) fn tt_cutoff<N: NodeKind>(&mut self, node: &Node, window: Window) -> Option<Score> {
        let (entry, fails_high) = (&node.entry, node.entry.score >= window.beta);
        let deep_enough = entry.depth >= node.depth + Depth::from(fails_high) || entry.score.is_decisive();
        // A shallow entry that contradicts the node's expected type is not trusted, since a search is cheap.
        let credible = node.cut_node == fails_high
            || node.depth > self.params.tt_trust_depth()
            || entry.score.is_decisive();
        if N::PV || node.excluded.is_some() || !entry.settles(window.beta) || !deep_enough || !credible {
            return None;
        }
        if fails_high {
            self.update_on_tt_cutoff(node);
        }
        Some(entry.score)
    }

    /// Razoring and RFP, which apply when the evaluation is so far from the window that no quiet move will matter.
    #[inline(always)]
    pub(super) fn prune_by_evaluation<N: NodeKind>(&mut self, node: &Node, window: Window) -> Option<Score> {
        if !may_prune::<N>(node, window) || node.in_check {
            return None;
        }
        self.razoring(node, window).or_else(
            #[inline(always)]
            || self.reverse_futility(node, window.beta),
        )
    }

    /// Null move pruning and ProbCut, with IIR between them.
    #[inline(always)]
    pub(super) fn prune_by_shallow_search<N: NodeKind>(
        &mut self,
        node: &mut Node,
        window: Window,
    ) -> Option<Score> {
        let speculative = may_prune::<N>(node, window);
        if speculative && !node.in_check {
            if let Some(score) = self.null_move(node, window.beta) {
                return Some(score);
            }
            node.improving |= node.eval.corrected >= window.beta;
        }
        // Internal iterative reduction (IIR): with no TT move, this node is costly and has not mattered before.
        if (N::PV || node.cut_node) && node.tt_move.is_none() && node.depth >= self.params.iir_depth() {
            node.depth -= 1;
        }
        if speculative { self.probcut(node, window.beta) } else { None }
    }

    /// Razoring: far below alpha, only a capture can help.
    #[inline(always)]
    fn razoring(&mut self, node: &Node, window: Window) -> Option<Score> {
        let margin = self.params.razor_base() + self.params.razor_per_depth() * node.depth * node.depth;
        if node.eval.estimate < window.alpha - margin { Some(self.quiesce::<NonPv>(window)) } else { None }
    }

    /// Reverse futility pruning (RFP): this far above beta, no reply is likely to bring the score back.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node, beta: Score) -> Option<Score> {
        let (params, estimate) = (&self.params, node.eval.estimate);
        let per_depth = params.rfp_per_depth() - i32::from(!node.tt_hit) * params.rfp_tt_miss();
        let credit = i32::from(node.improving) * params.rfp_improving()
            + i32::from(node.opponent_worsening) * params.rfp_worsening();
        let margin = per_depth * (1024 * node.depth - credit) / 1024
            + self.stack[self.ply.back(1)].stat_score / params.rfp_stat_scale();
        let applies =
            !node.tt_pv && node.depth < params.rfp_depth() && (node.tt_move.is_none() || node.tt_capture);
        let holds = applies && estimate >= beta + margin.max(0) + self.danger_margin();
        holds.then(|| beta.toward(estimate, 3))
    }

    /// Widens the margin of RFP, because a lead is less safe under a threat, or against many pieces in hand.
    #[inline(always)]
    fn danger_margin(&self) -> i32 {
        let (params, hand) = (&self.params, self.position.hand(!self.position.side_to_move()));
        let held = PieceKind::IN_HAND.into_iter().filter(|&kind| kind != PieceKind::Pawn);
        let held = held.map(|kind| i32::from(hand.count(kind))).sum::<i32>().min(params.rfp_hand_max());
        held * params.rfp_hand() + self.stack[self.ply].last_threat.severity() * params.rfp_threat()
    }

    /// Null move pruning (NMP): if passing holds beta, so will a move. Drops make zugzwang rare, so there
    /// is no guard against it.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, beta: Score) -> Option<Score> {
        let (params, ply, surplus) = (&self.params, self.ply, node.eval.estimate - beta);
        let needed = beta + params.nmp_base() - params.nmp_per_depth() * node.depth;
        if !node.cut_node
            || surplus < 0
            || node.eval.corrected < needed
            || self.stack[ply.back(1)].played.is_none()
        {
            return None;
        }
        let reduction = params.nmp_reduction()
            + node.depth / params.nmp_depth_scale()
            + (surplus / params.nmp_eval_scale()).min(params.nmp_eval_max());

        self.stack.play_null(ply);
        self.position.pass();
        self.ply = ply.next();
        let score = -self.search::<NonPv>(-Window::reaching(beta), node.depth - reduction, false);
        self.position.unmake();
        self.ply = ply;
        // Passing is illegal, so a mate found after a null move is not proven.
        (score >= beta).then_some(if score.is_win() { beta } else { score })
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search will beat beta in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, beta: Score) -> Option<Score> {
        let (params, entry) = (&self.params, &node.entry);
        let (depth, tt_beta) = (node.depth - params.probcut_reduction(), beta + params.tt_probcut_margin());
        if entry.is_lower_bound()
            && entry.depth >= depth
            && entry.score >= tt_beta
            && !entry.score.is_decisive()
        {
            return Some(tt_beta);
        }
        let probcut_beta =
            beta + params.probcut_margin() - i32::from(node.improving) * params.probcut_improving();
        if node.in_check
            || node.depth < params.probcut_depth()
            || probcut_beta.is_decisive()
            || entry.bound.is_some() && entry.score < probcut_beta
        {
            return None;
        }

        let mut picker = MovePicker::captures(node.tt_move.filter(|_| node.tt_capture));
        (self.stack[self.ply].stat_score, self.stack[self.ply].move_count) = (0, 0);
        while let Some(mv) = self.next_move(&mut picker) {
            if !self.position.see_ge(mv, probcut_beta - node.eval.corrected) {
                continue;
            }
            self.tt.prefetch(self.position.key_after(mv));
            self.make(mv);
            let mut score = -self.quiesce::<NonPv>(-Window::reaching(probcut_beta));
            if score >= probcut_beta && depth > 0 {
                score = -self.search::<NonPv>(-Window::reaching(probcut_beta), depth, !node.cut_node);
            }
            self.unmake();
            if self.stopped {
                return Some(Score::DRAW);
            } else if score >= probcut_beta {
                self.store(score, Bound::Lower, Some(mv), node.entry_at(depth.max(0) + 1));
                return Some(if score.is_win() { score } else { score - (probcut_beta - beta) });
            }
        }
        None
    }
}

/// Whether the node may be pruned on a guess. A PV node, a singular search and a search for a mate may not.
#[inline(always)]
fn may_prune<N: NodeKind>(node: &Node, window: Window) -> bool {
    !N::PV && node.excluded.is_none() && !window.beta.is_decisive()
}
