//! Searching a move deeper because it is the only good one.

use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, Tour};
use super::node::{Node, NodeKind, NonPv};
use crate::Score;
use crate::ply::Depth;
use crate::window::Window;

pub(super) enum Singularity {
    /// Search the move this much deeper, or less deep if it is negative.
    Extend(Depth),
    /// The node fails high even without the move.
    SeveralCut(Score),
}

impl<E: Evaluator> Worker<'_, E> {
    /// Tests the table's move by a shallow search of all the others, against a little less than its score.
    #[inline(always)]
    pub(super) fn singularity<N: NodeKind>(
        &mut self,
        node: &Node,
        tour: &Tour,
        candidate: &Candidate,
    ) -> Singularity {
        let (params, entry, ply, beta) = (&self.params, &node.entry, self.ply, tour.window.beta);
        // Checks by drops can go on for ever, so extensions must end.
        if ply.count() >= 2 * self.root_depth {
            return Singularity::Extend(0);
        }
        let applies = Some(candidate.mv) == node.first
            && tour.depth >= params.singular_depth() + Depth::from(node.was_pv)
            && entry.is_floor()
            && entry.depth >= tour.depth - params.singular_table_slack()
            && !entry.score.is_decisive();
        if !applies {
            return Singularity::Extend(0);
        }
        let per_depth =
            params.singular_margin() + i32::from(node.was_pv && !N::PV) * params.singular_former_pv();
        let threshold = entry.score - per_depth * tour.depth / 64;
        let double = threshold - params.double_margin() - i32::from(N::PV) * params.double_pv_margin();

        self.stack[ply].excluded = Some(candidate.mv);
        let others =
            self.search::<NonPv>(Window::reaching(threshold), (tour.depth - 1) / 2, node.expects_cut);
        self.stack[ply].excluded = None;

        if others < threshold {
            Singularity::Extend(1 + Depth::from(others < double))
        } else if others >= beta && !others.is_decisive() {
            Singularity::SeveralCut(others)
        } else if entry.score >= beta {
            Singularity::Extend(-3)
        } else {
            Singularity::Extend(if node.expects_cut { -2 } else { 0 })
        }
    }
}
