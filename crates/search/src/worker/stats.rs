//! What a finished node teaches the TT, the histories and the correction history.

use yomisuji_board::{Move, Piece};
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::MoveLoop;
use super::node::Node;
use crate::history::PieceTo;
use crate::ply::Depth;
use crate::window::Window;
use crate::{Bound, Score};

impl<E: Evaluator> Worker<'_, E> {
    /// Updates the TT and the histories for a node whose moves have been searched in `window`, and returns its score.
    #[inline(always)]
    pub(super) fn finish_node(&mut self, node: &Node, moves: &MoveLoop, window: Window) -> Score {
        let (ply, bound) = (self.ply, window.bound(moves.best_score));
        // A shallow search overshoots, so its lower bound is drawn towards beta.
        let score = if bound == Bound::Lower {
            moves.best_score.toward(window.beta, moves.depth + 1)
        } else {
            moves.best_score
        };
        self.stack[ply].cutoffs += i32::from(bound == Bound::Lower);
        match moves.best_move {
            Some(best) => self.update_histories(node, moves, best),
            None => self.prior_countermove_bonus(node, moves),
        }
        if node.excluded.is_none() {
            let mut entry = node.entry_at(moves.depth);
            // Failing low here makes the parent's move a good one, so this node inherits the parent's `tt_pv`.
            entry.tt_pv |= bound == Bound::Upper && self.stack[ply.back(1)].tt_pv;
            self.store(score, bound, moves.best_move, entry);
            self.update_correction_history(node, moves, score, bound);
        }
        score
    }

    #[inline(always)]
    fn bonus(&self, depth: Depth) -> i32 {
        (self.params.bonus_per_depth() * depth - self.params.bonus_base()).min(self.params.bonus_max())
    }

    #[inline(always)]
    fn malus(&self, depth: Depth) -> i32 {
        (self.params.malus_per_depth() * depth - self.params.malus_base()).min(self.params.malus_max())
    }

    /// Gives a history bonus to the best move, and a malus to those searched before it. If the best move is a
    /// capture, quiet moves get no malus.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node, moves: &MoveLoop, best: Move) {
        let bonus =
            self.bonus(moves.depth) + i32::from(node.tt_move == Some(best)) * self.params.bonus_tt_move();
        let malus = (self.malus(moves.depth) - self.params.malus_per_move() * (moves.count - 1)).max(0);
        let best_captures = self.position.piece_at(best.to()).is_some();
        self.update_move(best, bonus);
        if !best_captures {
            self.stack[self.ply].killer = Some(best);
        }
        for &mv in moves.searched[..moves.searched_count].iter().flatten() {
            if !best_captures || self.position.piece_at(mv.to()).is_some() {
                self.update_move(mv, -malus);
            }
        }
        self.refuted_move_malus(malus);
    }

    #[inline(always)]
    pub(super) fn update_on_tt_cutoff(&mut self, node: &Node) {
        if let Some(best) = node.tt_move {
            if !node.tt_capture {
                self.update_move(best, self.bonus(node.depth));
            }
            self.refuted_move_malus(self.malus(node.depth));
        }
    }

    /// Prior countermove (PCM) bonus: this node failed low, so the opponent's last move was good. The less that was
    /// expected, the larger the bonus.
    #[inline(always)]
    fn prior_countermove_bonus(&mut self, node: &Node, moves: &MoveLoop) {
        let (params, parent, them) =
            (&self.params, &self.stack[self.ply.back(1)], !self.position.side_to_move());
        let Some(mv) = self.last_quiet_move() else { return };
        let surprises =
            i32::from(!node.in_check && moves.best_score <= node.eval.corrected - params.pcm_margin())
                + i32::from(
                    !parent.in_check && moves.best_score <= -parent.static_eval - params.pcm_margin(),
                );
        let weight = params.pcm_base()
            + i32::from(moves.depth > params.pcm_depth()) * params.pcm_deep()
            + i32::from(parent.move_count > params.pcm_move_count()) * params.pcm_late()
            + surprises * params.pcm_surprise()
            + (-parent.stat_score / params.pcm_stat_scale()).min(params.pcm_stat_max());
        let bonus = self.bonus(moves.depth) * weight.max(0) / 128;
        let (context, piece_to) = (parent.context, parent.piece_to);
        self.histories.update_main(them, mv, bonus);
        self.histories.update_continuations(
            &context,
            piece_to,
            bonus * params.pcm_continuation_percent() / 100,
            params,
        );
        self.histories.update_pawn(&context, piece_to, bonus);
    }

    /// A quiet move that raised the opponent's static evaluation by `eval_gain` is tried later next time.
    #[inline(always)]
    pub(super) fn update_eval_history(&mut self, eval_gain: i32) {
        if let Some(mv) = self.last_quiet_move().filter(|_| !self.stack[self.ply.back(1)].in_check) {
            let most = self.params.eval_history_max();
            let bonus = (-eval_gain * self.params.eval_history_weight()).clamp(-most, most)
                + self.params.eval_history_base();
            self.histories.update_main(!self.position.side_to_move(), mv, bonus);
        }
    }

    /// Moves the correction history towards the search's result, unless the best move is a capture or the bound does
    /// not show that the evaluation was wrong.
    #[inline(always)]
    fn update_correction_history(&mut self, node: &Node, moves: &MoveLoop, score: Score, bound: Bound) {
        let error = score - node.eval.corrected;
        let by_capture = moves.best_move.is_some_and(|best| self.position.piece_at(best.to()).is_some());
        if !node.in_check && !by_capture && bound != if error > 0 { Bound::Upper } else { Bound::Lower } {
            let step = error * moves.depth * self.params.correction_rate() / 1024;
            self.corrections.update(self.correction_features(), step);
        }
    }

    /// Gives a malus to the opponent's last move, if it was an early quiet move that this node has refuted.
    #[inline(always)]
    fn refuted_move_malus(&mut self, malus: i32) {
        if self.stack[self.ply.back(1)].move_count <= self.params.refuted_move_count()
            && self.last_quiet_move().is_some()
        {
            self.update_last_move(-malus * self.params.refuted_malus_percent() / 100);
        }
    }

    #[inline(always)]
    fn last_quiet_move(&self) -> Option<Move> {
        self.stack[self.ply.back(1)].played.filter(|_| self.position.last_captured().is_none())
    }

    /// Updates the continuation histories of the move that led here.
    pub(super) fn update_last_move(&mut self, bonus: i32) {
        let parent = &self.stack[self.ply.back(1)];
        self.histories.update_continuations(&parent.context, parent.piece_to, bonus, &self.params);
    }

    fn update_move(&mut self, mv: Move, bonus: i32) {
        let (piece_to, histories) = (PieceTo::of(&self.position, mv), &mut *self.histories);
        match self.position.piece_at(mv.to()).map(Piece::kind) {
            None => histories.update_quiet(&self.stack[self.ply].context, mv, piece_to, bonus, &self.params),
            victim => histories.update_capture(piece_to, victim, bonus),
        }
    }
}
