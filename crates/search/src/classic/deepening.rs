//! Iterative deepening with aspiration windows.

use super::{Game, Search, SearchResult, Window, clamp_depth};
use crate::ply::Depth;
use crate::{Bound, Score};

impl<G: Game> Search<G> {
    /// Iterative deepening: runs [`pvs`](Self::pvs) to each depth in turn, so that the table can order the moves of
    /// the next. Each iteration starts with an aspiration window of `margin` centipawns on either side of the last
    /// score.
    pub fn iterative_deepening(&mut self, margin: u16, depth: u32) -> SearchResult<G::Move> {
        let (mut score, mut line) = self.pvs_root(Window::FULL, self.draft(depth.min(1)));
        for depth in 2..=clamp_depth(depth) as u32 {
            (score, line) = self.aspiration_search(score, i32::from(margin.max(1)), self.draft(depth));
        }
        self.finish_with(line, score, Window::FULL)
    }

    /// Searches around `guess` until the score is exact. The side of the window that fails is widened, by twice as
    /// much each time.
    fn aspiration_search(&mut self, guess: Score, mut margin: i32, draft: Depth) -> (Score, Vec<G::Move>) {
        let mut window = Window { alpha: guess - margin, beta: guess + margin };
        loop {
            window = Window::new(window.alpha, window.beta).unwrap_or(Window::FULL);
            let (score, line) = self.pvs_root(window, draft);
            margin *= 2;
            match window.bound(score) {
                Bound::Exact => return (score, line),
                Bound::Lower => window.beta = score + margin,
                Bound::Upper => window.alpha = score - margin,
            }
            self.counters.researches += 1;
        }
    }
}
