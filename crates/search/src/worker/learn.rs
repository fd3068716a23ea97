//! What a finished node teaches the table, the histories and the corrections.

use yomisuji_board::{Move, Piece};
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::Tour;
use super::node::Node;
use crate::history::Action;
use crate::ply::Depth;
use crate::window::Window;
use crate::{Bound, Score};

impl<E: Evaluator> Worker<'_, E> {
    /// Records a node whose moves have been searched in `window`, and gives its score.
    #[inline(always)]
    pub(super) fn conclude(&mut self, node: &Node, tour: &Tour, window: Window) -> Score {
        let (ply, bound) = (self.ply, window.bound(tour.score));
        // A shallow search overshoots, so its lower bound is drawn towards beta.
        let score =
            if bound == Bound::Lower { tour.score.toward(window.beta, tour.depth + 1) } else { tour.score };
        self.stack[ply].cutoffs += u32::from(bound == Bound::Lower);
        match tour.best {
            Some(best) => self.learn_from_best(node, tour, best),
            None => self.learn_from_no_answer(node, tour),
        }
        if node.excluded.is_none() {
            let mut entry = node.entry_at(tour.depth);
            // A good move of a PV node, even an old one, is likely to be on a principal variation itself.
            entry.was_pv |= bound == Bound::Upper && self.stack[ply.back(1)].was_pv;
            self.store(score, bound, tour.best, entry);
            self.learn_correction(node, tour, score, bound);
        }
        score
    }

    #[inline(always)]
    fn bonus(&self, depth: Depth) -> i32 {
        (self.params.bonus_per_depth() * depth - self.params.bonus_base()).min(self.params.bonus_most())
    }

    #[inline(always)]
    fn malus(&self, depth: Depth) -> i32 {
        (self.params.malus_per_depth() * depth - self.params.malus_base()).min(self.params.malus_most())
    }

    /// Rewards the best move, and blames those tried before it. A capture says nothing against quiet moves.
    #[inline(always)]
    pub(super) fn learn_from_best(&mut self, node: &Node, tour: &Tour, best: Move) {
        let bonus =
            self.bonus(tour.depth) + i32::from(node.first == Some(best)) * self.params.bonus_table_move();
        let malus = (self.malus(tour.depth) - self.params.malus_per_move() * (tour.count - 1)).max(0);
        let best_captures = self.position.piece_at(best.to()).is_some();
        self.reward(best, bonus);
        for &mv in tour.failures[..tour.failure_count].iter().flatten() {
            if !best_captures || self.position.piece_at(mv.to()).is_some() {
                self.reward(mv, -malus);
            }
        }
        self.blame_refuted_move(malus);
    }

    #[inline(always)]
    pub(super) fn learn_from_table_cutoff(&mut self, node: &Node) {
        if let Some(best) = node.first {
            if !node.first_captures {
                self.reward(best, self.bonus(node.depth));
            }
            self.blame_refuted_move(self.malus(node.depth));
        }
    }

    /// No move answered the opponent's last one, so that was good: the more so, the less it was expected.
    #[inline(always)]
    fn learn_from_no_answer(&mut self, node: &Node, tour: &Tour) {
        let (params, parent, them) =
            (&self.params, &self.stack[self.ply.back(1)], !self.position.side_to_move());
        let Some(mv) = self.last_quiet_move() else { return };
        let surprises =
            i32::from(!node.in_check && tour.score <= node.appraisal.evaluation - params.unanswered_margin())
                + i32::from(
                    !parent.in_check && tour.score <= -parent.evaluation - params.unanswered_margin(),
                );
        let weight = params.unanswered_base()
            + i32::from(tour.depth > 5) * params.unanswered_deep()
            + i32::from(parent.move_count > 8) * params.unanswered_late()
            + surprises * params.unanswered_surprise()
            + (-parent.merit / params.unanswered_history_scale()).min(300);
        let bonus = self.bonus(tour.depth) * weight.max(0) / 128;
        let (context, action) = (parent.context, parent.action);
        self.learned.histories.reward_move(them, mv, bonus);
        self.learned.histories.reward_continuations(&context, action, bonus * 3 / 2);
        self.learned.histories.reward_by_pawns(&context, action, bonus);
    }

    /// A quiet move that lowered its own side's evaluation by `swing` is tried later next time.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self, swing: i32) {
        if let Some(mv) = self.last_quiet_move().filter(|_| !self.stack[self.ply.back(1)].in_check) {
            let most = self.params.swing_most();
            let bonus = (-swing * self.params.swing_weight()).clamp(-most, most) + self.params.swing_base();
            self.learned.histories.reward_move(!self.position.side_to_move(), mv, bonus);
        }
    }

    /// Moves the correction towards the result, if that says the evaluation was off and no capture made it so.
    #[inline(always)]
    fn learn_correction(&mut self, node: &Node, tour: &Tour, score: Score, bound: Bound) {
        let error = score - node.appraisal.evaluation;
        let by_capture = tour.best.is_some_and(|best| self.position.piece_at(best.to()).is_some());
        if !node.in_check && !by_capture && bound != if error > 0 { Bound::Upper } else { Bound::Lower } {
            let step = error * tour.depth * self.params.correction_rate() / 1024;
            self.learned.corrections.learn(self.features(), step);
        }
    }

    /// The opponent's first choice of quiet move has been refuted.
    #[inline(always)]
    fn blame_refuted_move(&mut self, malus: i32) {
        if self.stack[self.ply.back(1)].move_count <= 2 && self.last_quiet_move().is_some() {
            self.reward_last_move(-malus * self.params.refuted_percent() / 100);
        }
    }

    #[inline(always)]
    fn last_quiet_move(&self) -> Option<Move> {
        self.stack[self.ply.back(1)].played.filter(|_| self.position.last_captured().is_none())
    }

    /// Rewards the move that led here, as a continuation of those before it.
    pub(super) fn reward_last_move(&mut self, bonus: i32) {
        let parent = &self.stack[self.ply.back(1)];
        self.learned.histories.reward_continuations(&parent.context, parent.action, bonus);
    }

    fn reward(&mut self, mv: Move, bonus: i32) {
        let (action, histories) = (Action::of(&self.position, mv), &mut self.learned.histories);
        match self.position.piece_at(mv.to()).map(Piece::kind) {
            None => histories.reward_quiet(&self.stack[self.ply].context, mv, action, bonus),
            victim => histories.reward_capture(action, victim, bonus),
        }
    }
}
