//! Searching a move less deep because it is unlikely to matter.

use yomisuji_board::PieceKind;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, Tour};
use super::node::{Node, NodeKind};
use crate::Score;
use crate::ply::Depth;

/// One ply, in the units of a reduction.
pub(super) const PLY: i32 = 1024;

/// 64 times the natural logarithm, by summing 1/x.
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
    /// The reduction that a move earns by its place in the order, whatever move it is.
    #[inline(always)]
    pub(super) fn lateness<N: NodeKind>(&self, node: &Node, tour: &Tour) -> i32 {
        let params = &self.params;
        let late = logarithm(tour.depth) * logarithm(tour.count) * params.reduction_scale() / 4096;
        let open =
            if N::PV { tour.window.width() * params.reduction_wide_window() / self.root_width } else { 0 };
        params.reduction_base() + late - open
            + i32::from(!node.improving) * late * params.reduction_not_improving() / 512
    }

    /// What the histories think of a move.
    #[inline(always)]
    pub(super) fn merit(&self, candidate: &Candidate) -> i32 {
        let (params, histories, side) = (&self.params, &self.learned.histories, self.position.side_to_move());
        if candidate.victim.is_some() {
            let value = candidate.victim.map_or(0, PieceKind::capture_value) * params.capture_merit_victim();
            return value + histories.of_capture(candidate.action, candidate.victim)
                - params.capture_merit_base();
        }
        let (([last, second_last, ..], _), action) =
            (histories.rows(&self.stack[self.ply].context), candidate.action.index());
        2 * histories.of_move(side, candidate.mv) + last[action].get() + second_last[action].get()
            - params.quiet_merit_base()
    }

    #[inline(always)]
    pub(super) fn reduction<N: NodeKind>(
        &self,
        node: &Node,
        tour: &Tour,
        candidate: &Candidate,
        merit: i32,
    ) -> i32 {
        let (params, entry) = (&self.params, &node.entry);
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let proven = i32::from(entry.depth >= tour.depth)
            + i32::from(entry.bound.is_some() && entry.score > tour.window.alpha);
        let more =
            when(
                node.expects_cut,
                params.reduction_cut() + when(node.first.is_none(), params.reduction_unguided()),
            ) + when(node.first_captures && candidate.victim.is_none(), params.reduction_table_capture())
                + when(self.stack[self.ply.next()].cutoffs > 2, params.reduction_refuted());
        let less = when(node.was_pv, params.reduction_former_pv() + proven * params.reduction_proven_pv())
            + when(N::PV, params.reduction_pv())
            + when(Some(candidate.mv) == node.first, params.reduction_table_move())
            + when(candidate.gives_check, params.reduction_check())
            + tour.count.min(32) * params.reduction_per_move()
            + node.appraisal.correction().abs() * params.reduction_correction()
            + merit * params.reduction_history() / 1024;
        candidate.lateness + more - less
    }

    /// A move that is not scouted at a reduced depth still loses a little of it, if it looks bad enough.
    #[inline(always)]
    pub(super) fn trim(&self, node: &Node, depth: Depth, reduction: i32) -> Depth {
        let reduction = reduction + i32::from(node.first.is_none()) * self.params.reduction_unguided();
        Depth::from(reduction > self.params.unreduced_one_less())
            + Depth::from(reduction > self.params.unreduced_two_less() && depth > 2)
    }

    /// The parent reduced its move before it knew the evaluation here, which has changed by `swing`.
    #[inline(always)]
    pub(super) fn second_thoughts(&self, depth: Depth, swing: i32) -> Depth {
        let reduction = self.stack[self.ply.back(1)].reduction;
        Depth::from(reduction >= self.params.regret_reduction() && swing <= 0)
            - Depth::from(reduction >= 1 && depth >= 2 && swing > self.params.relief_margin())
    }

    /// Once one move is good enough, the rest need less proof.
    #[inline(always)]
    pub(super) fn depth_after_raising_alpha(&self, depth: Depth, score: Score) -> Depth {
        let reduction = self.params.raised_alpha_reduction();
        if (reduction + 1..16).contains(&depth) && !score.is_decisive() { depth - reduction } else { depth }
    }
}
