//! Aspiration windows: finding one exact line, by windows that widen until the score falls inside.

use std::time::Duration;

use yomisuji_eval::Evaluator;

use super::Worker;
use super::deepen::IterationState;
use crate::window::Window;
use crate::{Bound, Line, Score};

/// A bound is reported only once the search has run this long. In a shorter search an exact line soon follows.
const BOUND_REPORT_DELAY: Duration = Duration::from_secs(2);

impl<E: Evaluator> Worker<'_, E> {
    /// Finds the best line whose first move starts no line of `ranked`. If the search is stopped, it returns the best
    /// line that this iteration has found, which may be a lower bound, or nothing.
    pub(super) fn aspiration_search(
        &mut self,
        state: &mut IterationState<'_>,
        ranked: &[Line],
    ) -> Option<Line> {
        let unranked = |line: &&Line| ranked.iter().all(|other| other.head() != line.head());
        let previous = state.lines.iter().find(unranked);
        self.previous_pv = previous.map(|line| line.moves.clone()).unwrap_or_default();
        let guess = previous.map(Line::score).filter(|_| self.root_depth >= self.params.aspiration_depth());
        let mut delta = guess.map_or(0, |guess| self.first_delta(guess));
        let mut window = guess
            .map_or(Window::FULL, |guess| Window { alpha: below(guess, delta), beta: above(guess, delta) });

        let (mut fail_highs, mut leader) = (0, None::<Line>);
        loop {
            // Each fail-high lowers the depth: the move is already good enough, so its exact score matters less.
            let result =
                self.search_root(&mut state.root, ranked, window, (self.root_depth - fail_highs).max(1));
            if ranked.is_empty() {
                state.count_changes(result.best_move_changes);
            }
            if self.stopped {
                return result.line.or(leader);
            }
            if leader.as_ref().is_some_and(|leader| result.score < leader.score) && ranked.is_empty() {
                state.count_failed_fail_high(
                    result.line.as_ref().and_then(Line::head) != leader.as_ref().and_then(Line::head),
                );
            }
            let bound = window.bound(result.score);
            match bound {
                Bound::Exact => return result.line,
                Bound::Lower => (window.beta, fail_highs) = (above(result.score, delta), fail_highs + 1),
                Bound::Upper => {
                    window = Window {
                        alpha: below(result.score, delta),
                        beta: window.alpha.toward(window.beta, 2),
                    };
                    fail_highs = 0;
                }
            }
            delta += 1 + delta * self.params.aspiration_growth_percent() / 100;
            state.instability.researches += 1;
            leader = result.line;
            if let Some(head) =
                leader.as_ref().and_then(Line::head).filter(|head| self.previous_pv.first() != Some(head))
            {
                self.previous_pv = [head].into_iter().collect();
            }
            self.show_bound(state, result.score, bound);
        }
    }

    /// The half-width of the first window. It grows with the score, because large scores swing more.
    fn first_delta(&self, guess: Score) -> i32 {
        let size = guess.centipawns().map_or(0, i32::abs);
        (self.params.aspiration_delta() + self.variant() * self.params.helper_aspiration()).max(1)
            + size * size / self.params.aspiration_score_scale()
    }

    fn show_bound(&mut self, state: &mut IterationState<'_>, score: Score, bound: Bound) {
        if let Some(&mv) = self.previous_pv.first()
            && state.wanted == 1
            && self.is_main()
            && self.shared.elapsed() >= BOUND_REPORT_DELAY
        {
            let line = self.root_line(mv, score, bound);
            let report = self.report(state, vec![line]);
            (state.progress)(&report);
        }
    }
}

/// The edge of a window, `delta` above `score`. Among mate scores the window opens all the way.
fn above(score: Score, delta: i32) -> Score {
    if (score + delta).is_win() { Score::INFINITE } else { score + delta }
}

fn below(score: Score, delta: i32) -> Score {
    -above(-score, delta)
}
