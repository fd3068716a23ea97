//! Moves that are not worth searching: late move, futility, history and SEE pruning.

use yomisuji_board::PieceKind;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, MoveLoop};
use super::node::Node;
use super::reduction::PLY;
use crate::movepick::MovePicker;
use crate::ply::Depth;
use crate::policy::UNIT;

impl<E: Evaluator> Worker<'_, E> {
    /// Whether to skip a move. Nothing is pruned until some move is known not to lose, so a mate score is never a
    /// guess.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        moves: &mut MoveLoop,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        if moves.best_score.is_loss() {
            return false;
        }
        // Late move pruning (LMP): the quiet moves that remain are unlikely to be the best.
        let enough = self.params.lmp_base() + moves.depth * moves.depth * self.params.lmp_scale() / 64;
        if moves.count >= enough >> u8::from(!node.improving) {
            picker.skip_quiets();
        }
        let depth = moves.depth - 1 - candidate.base_lmr / PLY;
        if candidate.victim.is_some() || candidate.gives_check {
            self.prune_tactical(node, moves, candidate, depth)
        } else {
            self.prune_quiet(node, moves, candidate, depth)
        }
    }

    /// Capture futility and SEE pruning: skips a capture that wins too little to reach alpha, and a capture or check
    /// that loses too much material.
    #[inline(always)]
    fn prune_tactical(&self, node: &Node, moves: &MoveLoop, candidate: &Candidate, depth: Depth) -> bool {
        let (params, history) = (&self.params, self.histories.capture(candidate.piece_to, candidate.victim));
        if !candidate.gives_check && !node.in_check && depth < params.capture_futility_depth() {
            let gain = candidate.victim.map_or(0, PieceKind::capture_value)
                + history / params.capture_futility_history();
            let margin = params.capture_futility_base() + params.capture_futility_per_depth() * depth;
            if node.eval.corrected + gain + margin <= moves.window.alpha {
                return true;
            }
        }
        let affordable = params.see_tactical_per_depth() * moves.depth + history / params.see_history_scale();
        !self.position.see_ge(candidate.mv, -affordable.max(0))
    }

    /// History, futility and SEE pruning: skips a quiet move that has a bad history, has too little hope of reaching
    /// alpha, or leaves its piece hanging.
    #[inline(always)]
    fn prune_quiet(&self, node: &Node, moves: &mut MoveLoop, candidate: &Candidate, depth: Depth) -> bool {
        let (params, histories, side) = (&self.params, &*self.histories, self.position.side_to_move());
        let (([last, second_last, ..], pawn), piece_to) =
            (histories.rows(&self.stack[self.ply].context), candidate.piece_to.index());
        let history = last[piece_to].get() + second_last[piece_to].get() + pawn[piece_to].get();
        if history + candidate.prior * params.history_pruning_prior() / UNIT
            < -params.history_pruning_per_depth() * moves.depth
        {
            return true;
        }

        let merit = history
            + 2 * histories.main(side, candidate.mv)
            + candidate.prior * params.futility_prior() / UNIT;
        let depth = depth + merit / params.history_per_ply();
        let (evaluation, alpha) = (node.eval.corrected, moves.window.alpha);
        let margin = params.futility_base()
            + params.futility_per_depth() * depth
            + i32::from(candidate.mv.is_promotion()) * params.futility_promotion();
        let futility_value =
            evaluation + margin + i32::from(evaluation > alpha) * params.futility_above_alpha();
        if !node.in_check && depth < params.futility_depth() && futility_value <= alpha {
            if !futility_value.is_decisive() {
                moves.best_score = moves.best_score.max(futility_value);
            }
            return true;
        }
        !self.position.see_ge(candidate.mv, -params.see_quiet() * depth.max(0).pow(2))
    }
}
