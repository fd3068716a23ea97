//! Moves that are not worth searching.

use yomisuji_board::PieceKind;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, Tour};
use super::node::Node;
use super::reduction::PLY;
use crate::picker::Picker;
use crate::ply::Depth;

impl<E: Evaluator> Worker<'_, E> {
    /// Nothing is pruned until some move is known not to lose, so a mate score is never a guess.
    #[inline(always)]
    pub(super) fn prunes(
        &self,
        node: &Node,
        tour: &mut Tour,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        if tour.score.is_loss() {
            return false;
        }
        let enough = self.params.late_base() + tour.depth * tour.depth * self.params.late_scale() / 64;
        if tour.count >= enough >> u8::from(!node.improving) {
            picker.skip_quiets();
        }
        let depth = tour.depth - 1 - candidate.lateness / PLY;
        if candidate.victim.is_some() || candidate.gives_check {
            self.prunes_tactical(node, tour, candidate, depth)
        } else {
            self.prunes_quiet(node, tour, candidate, depth)
        }
    }

    /// A capture that wins too little to reach alpha, or a capture or check that loses too much.
    #[inline(always)]
    fn prunes_tactical(&self, node: &Node, tour: &Tour, candidate: &Candidate, depth: Depth) -> bool {
        let (params, history) =
            (&self.params, self.learned.histories.of_capture(candidate.action, candidate.victim));
        if !candidate.gives_check && !node.in_check && depth < params.capture_futility_depth() {
            let gain = candidate.victim.map_or(0, PieceKind::capture_value) + history / 8;
            let margin = params.capture_futility_base() + params.capture_futility_per_depth() * depth;
            if node.appraisal.evaluation + gain + margin <= tour.window.alpha {
                return true;
            }
        }
        let affordable = params.tactical_exchange_per_depth() * tour.depth + history / 32;
        !self.position.exchange_at_least(candidate.mv, -affordable.max(0))
    }

    /// A quiet move with a bad record, too little hope of reaching alpha, or a piece left hanging.
    #[inline(always)]
    fn prunes_quiet(&self, node: &Node, tour: &mut Tour, candidate: &Candidate, depth: Depth) -> bool {
        let (params, histories, side) = (&self.params, &self.learned.histories, self.position.side_to_move());
        let (([last, second_last, ..], by_pawns), action) =
            (histories.rows(&self.stack[self.ply].context), candidate.action.index());
        let history = last[action].get() + second_last[action].get() + by_pawns[action].get();
        if history < -params.history_floor_per_depth() * tour.depth {
            return true;
        }

        let depth = depth + (history + 2 * histories.of_move(side, candidate.mv)) / params.history_per_ply();
        let (evaluation, alpha) = (node.appraisal.evaluation, tour.window.alpha);
        let margin = params.futility_base() + params.futility_per_depth() * depth;
        let hope = evaluation + margin + i32::from(evaluation > alpha) * params.futility_above_alpha();
        if !node.in_check && depth < params.futility_depth() && hope <= alpha {
            if !hope.is_decisive() {
                tour.score = tour.score.max(hope);
            }
            return true;
        }
        !self.position.exchange_at_least(candidate.mv, -params.quiet_exchange() * depth.max(0).pow(2))
    }
}
