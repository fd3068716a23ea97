//! Minimax and negamax, which visit every node.

use super::node::Node;
use super::{Game, Search, SearchResult, Window};
use crate::Score;
use crate::ply::Depth;

impl<G: Game> Search<G> {
    /// Minimax, which defines a position's value: the side to move takes the greatest score, and its opponent the
    /// least. It uses neither move ordering nor the table.
    pub fn minimax(&mut self, depth: u32) -> SearchResult<G::Move> {
        let score = self.max_node(self.draft(depth));
        self.finish(score, Window::FULL)
    }

    /// Negamax, which is minimax in one function: each side takes the greatest of its opponent's scores, negated.
    pub fn negamax(&mut self, depth: u32) -> SearchResult<G::Move> {
        let score = self.negamax_node(self.draft(depth));
        self.finish(score, Window::FULL)
    }

    fn max_node(&mut self, draft: Depth) -> Score {
        let Node { stand_pat: mut greatest, moves } = self.expand(draft);
        for mv in moves {
            let score = self.after(mv, |search| search.min_node(draft - 1));
            if score > greatest {
                greatest = score;
                self.pv.extend(self.ply.index(), mv);
            }
        }
        greatest
    }

    fn min_node(&mut self, draft: Depth) -> Score {
        let Node { stand_pat, moves } = self.expand(draft);
        // All of minimax's scores are those of the side that moves at the root.
        let mut least = -stand_pat;
        for mv in moves {
            let score = self.after(mv, |search| search.max_node(draft - 1));
            if score < least {
                least = score;
                self.pv.extend(self.ply.index(), mv);
            }
        }
        least
    }

    fn negamax_node(&mut self, draft: Depth) -> Score {
        let (mut best, moves) = self.expand(draft).split();
        for mv in moves {
            let score = -self.after(mv, |search| search.negamax_node(draft - 1));
            if best.improve(mv, score) {
                self.pv.extend(self.ply.index(), mv);
            }
        }
        best.score
    }
}
