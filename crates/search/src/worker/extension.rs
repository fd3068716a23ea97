//! Extensions: searching the TT move deeper, because it seems the only good one or is a check.

use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, MoveLoop};
use super::node::{Node, NodeKind, NonPv};
use crate::ply::Depth;
use crate::window::Window;
use crate::{Bound, Score};

pub(super) enum Extension {
    /// Search the move this much deeper, or less deep if it is negative.
    Plies(Depth),
    /// Multi-cut: the node fails high even without the move.
    MultiCut(Score),
}

impl<E: Evaluator> Worker<'_, E> {
    /// Singular extension: searches all the other moves at a low depth, against a little less than the TT move's
    /// score. If all fail low, the TT move is extended. If one does not, the TT move may get a negative extension.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(
        &mut self,
        node: &Node,
        moves: &MoveLoop,
        candidate: &Candidate,
    ) -> Extension {
        let (params, entry, ply, beta) = (&self.params, &node.entry, self.ply, moves.window.beta);
        // Checks by drops can go on for ever, so extensions stop at twice the root's depth.
        if ply.count() >= 2 * self.root_depth {
            return Extension::Plies(0);
        }
        let is_tt_move = Some(candidate.mv) == node.tt_move;
        let applies = is_tt_move
            && moves.depth >= params.singular_depth() + Depth::from(node.tt_pv)
            && entry.is_lower_bound()
            && entry.depth >= moves.depth - params.singular_tt_slack()
            && !entry.score.is_decisive();
        if !applies {
            let extends = is_tt_move
                && (self.low_depth_extension(node, moves) || self.check_extension(moves, candidate));
            return Extension::Plies(extends.into());
        }
        let per_depth = params.singular_margin() + i32::from(node.tt_pv && !N::PV) * params.singular_tt_pv();
        let singular_beta = entry.score - per_depth * moves.depth / 64;
        let double = singular_beta
            - params.double_extension_margin()
            - i32::from(N::PV) * params.double_extension_pv();

        self.stack[ply].excluded = Some(candidate.mv);
        let others =
            self.search::<NonPv>(Window::reaching(singular_beta), (moves.depth - 1) / 2, node.cut_node);
        self.stack[ply].excluded = None;

        if others < singular_beta {
            Extension::Plies(1 + Depth::from(others < double))
        } else if others >= beta && !others.is_decisive() {
            Extension::MultiCut(others)
        } else if entry.score >= beta {
            Extension::Plies(-self.params.negative_extension())
        } else {
            Extension::Plies(if node.cut_node { -self.params.cut_node_negative_extension() } else { 0 })
        }
    }

    /// Low-depth singular extension (LDSE): a TT move that failed high from an evaluation below alpha is likely
    /// to be the only one that does, and here a test would cost more than the extension.
    #[inline(always)]
    fn low_depth_extension(&self, node: &Node, moves: &MoveLoop) -> bool {
        moves.depth <= self.params.ldse_depth()
            && !node.in_check
            && node.entry.bound == Some(Bound::Lower)
            && node.eval.corrected <= moves.window.alpha - self.params.ldse_margin()
    }

    /// Check extension: a check that loses nothing, too near the horizon to be tested for singularity.
    #[inline(always)]
    fn check_extension(&self, moves: &MoveLoop, candidate: &Candidate) -> bool {
        candidate.gives_check
            && moves.depth < self.params.singular_depth()
            && self.position.see_ge(candidate.mv, 0)
    }
}
