//! Alpha-beta: once a move is too good for the opponent to allow, the other moves do not matter.

use super::{Game, Search, SearchResult, Window};
use crate::Score;
use crate::ply::Depth;

impl<G: Game> Search<G> {
    /// Fail-soft alpha-beta: the score may fall outside the window, and is then a tighter bound than the window's
    /// edge.
    pub fn fail_soft(&mut self, window: Window, depth: u32) -> SearchResult<G::Move> {
        let score = self.alpha_beta::<false>(window, self.draft(depth));
        self.finish(score, window)
    }

    /// Fail-hard alpha-beta: a value outside the window is reported as the window's nearer edge.
    pub fn fail_hard(&mut self, window: Window, depth: u32) -> SearchResult<G::Move> {
        let score = self.alpha_beta::<true>(window, self.draft(depth));
        self.finish(score, window)
    }

    pub(super) fn alpha_beta<const FAIL_HARD: bool>(&mut self, window: Window, draft: Depth) -> Score {
        let (mut best, moves) = self.enter(window, draft).split();
        for mv in moves {
            let rest = Window { alpha: window.alpha.max(best.score), ..window };
            let score = -self.after(mv, |search| search.alpha_beta::<FAIL_HARD>(-rest, draft - 1));
            if best.improve(mv, score) {
                self.pv.extend(self.ply.index(), mv);
            }
            if score >= window.beta {
                break;
            }
        }
        let score = self.leave(window, draft, best);
        if FAIL_HARD { score.clamp(window.alpha, window.beta) } else { score }
    }
}
