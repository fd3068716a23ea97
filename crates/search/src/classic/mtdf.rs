//! MTD(f): the value from null-window tests alone.

use super::{Game, Search, SearchResult, Window};
use crate::{Bound, Score};

impl<G: Game> Search<G> {
    /// MTD(f): closes in on the value from `guess` with null-window searches. Each one raises the floor or lowers the
    /// ceiling, until the two meet. They cover much the same tree, so MTD(f) is fast only with a table.
    ///
    /// A null-window search keeps no PV, so one more search, in the narrowest window around the value, collects it.
    pub fn mtdf(&mut self, guess: Score, depth: u32) -> SearchResult<G::Move> {
        let draft = self.draft(depth);
        let Window { alpha: mut floor, beta: mut ceiling } = Window::FULL;
        let mut score = guess.clamp(floor, ceiling);
        while floor < ceiling {
            let beta = score.max(floor + 1);
            score = self.null_window_node(beta, draft);
            if score >= beta {
                floor = score;
            } else {
                ceiling = score;
            }
            self.counters.researches += 1;
        }

        let narrow = Window { alpha: score - 1, beta: score + 1 };
        if narrow.bound(self.alpha_beta::<false>(narrow, draft)) != Bound::Exact {
            // The table has contradicted itself, as a repetition can make it do.
            score = self.alpha_beta::<false>(Window::FULL, draft);
            self.counters.researches += 1;
        }
        self.finish(score, Window::FULL)
    }
}
