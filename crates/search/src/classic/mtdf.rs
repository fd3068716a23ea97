//! MTD(f): the value from null-window tests alone.

use super::{Finding, Game, Search, Window};
use crate::{Bound, Score};

impl<G: Game> Search<G> {
    /// Closes in on the value from `guess`: each test moves the floor up or the ceiling down, until they
    /// meet. The tests go over much the same tree, so it needs the table to be fast.
    ///
    /// A test keeps no line. One more search, in the narrowest window around the value, collects it.
    pub fn mtdf(&mut self, guess: Score, depth: u32) -> Finding<G::Move> {
        let draft = self.draft(depth);
        let Window { alpha: mut floor, beta: mut ceiling } = Window::FULL;
        let mut score = guess.clamp(floor, ceiling);
        while floor < ceiling {
            let beta = score.max(floor + 1);
            score = self.test(beta, draft);
            if score >= beta {
                floor = score;
            } else {
                ceiling = score;
            }
            self.work.researches += 1;
        }

        let narrow = Window { alpha: score - 1, beta: score + 1 };
        if narrow.bound(self.soft_node(narrow, draft)) != Bound::Exact {
            // The table has contradicted itself, as a repetition can make it do.
            score = self.soft_node(Window::FULL, draft);
            self.work.researches += 1;
        }
        self.finish(score, Window::FULL)
    }
}
