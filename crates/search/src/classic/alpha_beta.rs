//! Alpha-beta: once a move is too good for the opponent to allow, the other moves do not matter.

use super::{Finding, Game, Search, Window};
use crate::Score;
use crate::ply::Depth;

impl<G: Game> Search<G> {
    /// Alpha-beta whose score may fall outside the window. It is then a tighter bound than the window's edge.
    pub fn fail_soft(&mut self, window: Window, depth: u32) -> Finding<G::Move> {
        let score = self.soft_node(window, self.draft(depth));
        self.finish(score, window)
    }

    /// Alpha-beta whose score is held to the window: a value beyond an edge is given as that edge.
    pub fn fail_hard(&mut self, window: Window, depth: u32) -> Finding<G::Move> {
        let score = self.hard_node(window, self.draft(depth));
        self.finish(score, window)
    }

    pub(super) fn soft_node(&mut self, window: Window, draft: Depth) -> Score {
        let (mut best, moves) = self.enter(window, draft).split();
        for mv in moves {
            let rest = Window { alpha: window.alpha.max(best.score), ..window };
            let score = -self.after(mv, |search| search.soft_node(-rest, draft - 1));
            if best.improve(mv, score) {
                self.pv.extend(self.ply.index(), mv);
            }
            if score >= window.beta {
                break;
            }
        }
        self.leave(window, draft, best)
    }

    /// The children's scores are held to their windows, so only what the node has without moving needs a
    /// clamp.
    fn hard_node(&mut self, window: Window, draft: Depth) -> Score {
        let (mut best, moves) = self.enter(window, draft).split();
        for mv in moves {
            let rest = Window { alpha: window.alpha.max(best.score), ..window };
            let score = -self.after(mv, |search| search.hard_node(-rest, draft - 1));
            if best.improve(mv, score) {
                self.pv.extend(self.ply.index(), mv);
            }
            if score == window.beta {
                break;
            }
        }
        self.leave(window, draft, best).clamp(window.alpha, window.beta)
    }
}
