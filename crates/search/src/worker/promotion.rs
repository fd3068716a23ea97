//! The choice between promoting and not promoting, on a principal variation.
//!
//! Where the piece is taken either way, the two moves differ only by the noise of the correction history.
//! Players expect the promotion there, so declining it must gain a margin.

use yomisuji_board::Move;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::MoveLoop;
use super::node::{Node, NonPv, Pv};
use crate::window::Window;

impl MoveLoop {
    /// Whether `mv` differs from the best move so far only in its promotion.
    #[inline(always)]
    pub(super) fn is_twin_of_best(&self, mv: Move) -> bool {
        self.best_move.is_some_and(|best| best.to() == mv.to() && best.origin_index() == mv.origin_index())
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// Searches `mv`, which differs from the best move only in its promotion, to the full depth, and returns whether
    /// it becomes the best move. `window` is the one that the node was entered with, and the node's score stays above
    /// its alpha.
    #[cold]
    pub(super) fn weigh_promotion(
        &mut self,
        node: &Node,
        moves: &mut MoveLoop,
        mv: Move,
        window: Window,
    ) -> bool {
        let margin = if moves.best_score.is_decisive() { 0 } else { self.params.promotion_margin() };
        let to_beat =
            if mv.is_promotion() { moves.best_score - margin - 1 } else { moves.best_score + margin };
        let window = Window { alpha: to_beat.clamp(window.alpha, window.beta - 1), ..window };
        (self.stack[self.ply].stat_score, self.stack[self.ply].move_count) = (0, moves.count);

        self.make(mv);
        let mut score = -self.search::<NonPv>(-Window::above(window.alpha), node.depth - 1, true);
        if score > window.alpha && !self.stopped {
            score = -self.search::<Pv>(-window, node.depth - 1, false);
        }
        self.unmake();

        let is_best = score > window.alpha && !self.stopped;
        if is_best {
            (moves.best_move, moves.best_score, moves.window.alpha) = (Some(mv), score, score);
        }
        is_best
    }
}
