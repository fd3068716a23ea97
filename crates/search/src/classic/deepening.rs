//! Iterative deepening with aspiration windows.

use super::{Finding, Game, Search, Window, within_reach};
use crate::ply::Depth;
use crate::{Bound, Score};

impl<G: Game> Search<G> {
    /// Runs [`pvs`](Self::pvs) to each depth in turn, so that the table can order the next one's moves. Each
    /// starts in a window of `margin` centipawns on either side of the last score.
    pub fn deepen(&mut self, margin: u16, depth: u32) -> Finding<G::Move> {
        let (mut score, mut line) = self.pvs_root(Window::FULL, self.draft(depth.min(1)));
        for depth in 2..=within_reach(depth) as u32 {
            (score, line) = self.aspire(score, i32::from(margin.max(1)), self.draft(depth));
        }
        self.finish_with(line, score, Window::FULL)
    }

    /// Widens the side on which the search fails, by twice as much each time.
    fn aspire(&mut self, guess: Score, mut margin: i32, draft: Depth) -> (Score, Vec<G::Move>) {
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
            self.work.researches += 1;
        }
    }
}
