//! Late move reductions (LMR): searching a move less deep because it is unlikely to matter.

use yomisuji_board::PieceKind;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, MoveLoop};
use super::node::{Node, NodeKind};
use crate::Score;
use crate::ply::Depth;
use crate::policy::UNIT;

/// One ply, in the units of a reduction.
pub(super) const PLY: i32 = 1024;

/// 64 times the natural logarithm of each index. It is summed from 1/x, because `ln` is not `const`.
static LOGARITHMS: [i16; 256] = {
    let (mut table, mut number, mut sum) = ([0; 256], 2, 0.0);
    while number < table.len() {
        sum += 64.0 / (number as f64 - 0.5);
        table[number] = sum as i16;
        number += 1;
    }
    table
};

#[inline(always)]
fn logarithm(number: i32) -> i32 {
    LOGARITHMS[(number as usize).min(LOGARITHMS.len() - 1)].into()
}

impl<E: Evaluator> Worker<'_, E> {
    /// The base LMR: the reduction that any move gets for its place in the order.
    #[inline(always)]
    pub(super) fn base_lmr<N: NodeKind>(&self, node: &Node, moves: &MoveLoop) -> i32 {
        let params = &self.params;
        let late = logarithm(moves.depth) * logarithm(moves.count) * params.lmr_scale() / 4096;
        let open = if N::PV { moves.window.width() * params.lmr_window() / self.root_width } else { 0 };
        params.lmr_base() + self.variant() * params.helper_lmr() + late - open
            + i32::from(!node.improving) * late * params.lmr_not_improving() / 512
    }

    /// The stat score: a weighted sum of the move's history entries.
    #[inline(always)]
    pub(super) fn stat_score(&self, candidate: &Candidate) -> i32 {
        let (params, histories, side) = (&self.params, &*self.histories, self.position.side_to_move());
        if candidate.victim.is_some() {
            let value = candidate.victim.map_or(0, PieceKind::capture_value) * params.capture_stat_victim();
            return value + histories.capture(candidate.piece_to, candidate.victim)
                - params.capture_stat_base();
        }
        let (([last, second_last, ..], _), piece_to) =
            (histories.rows(&self.stack[self.ply].context), candidate.piece_to.index());
        2 * histories.main(side, candidate.mv) + last[piece_to].get() + second_last[piece_to].get()
            - params.quiet_stat_base()
    }

    /// The LMR of a move: its base, adjusted by what is known of the node and the move.
    #[inline(always)]
    pub(super) fn lmr<N: NodeKind>(
        &self,
        node: &Node,
        moves: &MoveLoop,
        candidate: &Candidate,
        stat_score: i32,
    ) -> i32 {
        let (params, entry) = (&self.params, &node.entry);
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let proven = i32::from(entry.depth >= moves.depth)
            + i32::from(entry.bound.is_some() && entry.score > moves.window.alpha);
        let more = when(
            node.cut_node,
            params.lmr_cut_node() + when(node.tt_move.is_none(), params.lmr_no_tt_move()),
        ) + when(node.tt_capture && candidate.victim.is_none(), params.lmr_tt_capture())
            + when(candidate.victim.is_some(), params.lmr_capture())
            + when(self.stack[self.ply.next()].cutoffs > params.lmr_cutoffs(), params.lmr_cutoff_count());
        let less = when(node.tt_pv, params.lmr_tt_pv() + proven * params.lmr_tt_pv_proven())
            + when(N::PV, params.lmr_pv())
            + when(Some(candidate.mv) == node.tt_move, params.lmr_tt_move())
            + when(candidate.gives_check, params.lmr_check())
            + when(node.in_check, params.lmr_in_check())
            + candidate.prior * params.lmr_prior() / UNIT
            + moves.count.min(params.lmr_move_count_max()) * params.lmr_per_move()
            + node.eval.correction().abs() * params.lmr_correction()
            + stat_score * params.lmr_stat_score() / 1024;
        candidate.base_lmr + more - less
    }

    /// The reduction of a move that gets no LMR search. It still loses a ply or two if it looks bad enough.
    #[inline(always)]
    pub(super) fn full_search_reduction(&self, node: &Node, depth: Depth, reduction: i32) -> Depth {
        let reduction = reduction + i32::from(node.tt_move.is_none()) * self.params.lmr_no_tt_move();
        Depth::from(reduction > self.params.full_search_one_less())
            + Depth::from(reduction > self.params.full_search_two_less() && depth > 2)
    }

    /// Hindsight extension and reduction: the parent reduced its move before it knew the evaluation here,
    /// which has changed by `eval_gain`.
    #[inline(always)]
    pub(super) fn hindsight(&self, depth: Depth, eval_gain: i32) -> Depth {
        let reduction = self.stack[self.ply.back(1)].reduction;
        Depth::from(reduction >= self.params.hindsight_extension_reduction() && eval_gain <= 0)
            - Depth::from(
                reduction >= 1 && depth >= 2 && eval_gain > self.params.hindsight_reduction_margin(),
            )
    }

    /// The depth for the remaining moves once a move has raised alpha. They are now less likely to matter.
    #[inline(always)]
    pub(super) fn depth_after_raising_alpha(&self, depth: Depth, score: Score) -> Depth {
        let reduction = self.params.raised_alpha_reduction();
        if (reduction + 1..self.params.raised_alpha_depth()).contains(&depth) && !score.is_decisive() {
            depth - reduction
        } else {
            depth
        }
    }
}
