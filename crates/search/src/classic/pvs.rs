//! The null-window test, and principal variation search, which is built on it.

use super::pv_storage::{Buffer, NoPv, NodePv, Triangular};
use super::{Game, PvStorage, Search, SearchResult, Window};
use crate::Score;
use crate::ply::Depth;

impl<G: Game> Search<G> {
    /// Null-window search: asks only whether the value reaches `beta`, which is cheaper than finding the value. The
    /// score is a lower bound if it does, and otherwise an upper bound.
    pub fn null_window(&mut self, beta: Score, depth: u32) -> SearchResult<G::Move> {
        let beta = beta.clamp(Window::FULL.alpha + 1, Window::FULL.beta);
        let score = self.null_window_node(beta, self.draft(depth));
        self.finish(score, Window::reaching(beta))
    }

    /// Principal variation search (PVS), or Scout: bets that each node's first move is the best, and only tests
    /// whether the others are better. A move that is better must be searched again.
    pub fn pvs(&mut self, window: Window, depth: u32) -> SearchResult<G::Move> {
        let (score, line) = self.pvs_root(window, self.draft(depth));
        self.finish_with(line, score, window)
    }

    pub(super) fn null_window_node(&mut self, beta: Score, draft: Depth) -> Score {
        let window = Window::reaching(beta);
        let (mut best, moves) = self.enter(window, draft).split();
        for mv in moves {
            let score = -self.after(mv, |search| search.null_window_node(-window.alpha, draft - 1));
            best.improve(mv, score);
            if score >= beta {
                break;
            }
        }
        self.leave(window, draft, best)
    }

    pub(super) fn pvs_root(&mut self, window: Window, draft: Depth) -> (Score, Vec<G::Move>) {
        match self.pv_storage {
            PvStorage::Triangular => (self.pv_node::<Triangular>(window, draft).0, self.pv.line(0).to_vec()),
            PvStorage::Stack => {
                let (score, line) = self.pv_node::<Buffer<G::Move>>(window, draft);
                (score, line.into_vec())
            }
            PvStorage::TranspositionTable => {
                (self.pv_node::<NoPv>(window, draft).0, self.pv_from_table(draft))
            }
        }
    }

    fn pv_node<K: NodePv<G::Move>>(&mut self, window: Window, draft: Depth) -> (Score, K) {
        let (mut best, moves) = self.enter_with(window, draft, K::EXACT_CUTOFFS).split();
        let mut line = K::default();
        for (index, mv) in moves.into_iter().enumerate() {
            let rest = Window { alpha: window.alpha.max(best.score), ..window };
            let (score, reply) = self.after(mv, |search| {
                if index > 0 {
                    let score = -search.null_window_node(-rest.alpha, draft - 1);
                    if score <= rest.alpha || score >= rest.beta {
                        return (score, K::default());
                    }
                    search.counters.researches += 1;
                }
                let (score, reply) = search.pv_node::<K>(-rest, draft - 1);
                (-score, reply)
            });
            if best.improve(mv, score) {
                line.extend(mv, &reply, &mut self.pv, self.ply);
            }
            if score >= window.beta {
                break;
            }
        }
        (self.leave(window, draft, best), line)
    }
}
