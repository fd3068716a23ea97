//! Finding one exact line, by windows that widen until the score falls inside.

use std::time::Duration;

use yomisuji_eval::Evaluator;

use super::Worker;
use super::deepen::Course;
use crate::window::Window;
use crate::{Bound, Line, Score};

/// A bound is shown only in a search that has run this long. Sooner, an exact line is about to follow.
const PATIENCE: Duration = Duration::from_secs(2);

impl<E: Evaluator> Worker<'_, E> {
    /// The best line that starts with no move of `ranked`. If the search is stopped, the best that this
    /// iteration has found, which may be a lower bound or nothing.
    pub(super) fn aspire(&mut self, course: &mut Course<'_>, ranked: &[Line]) -> Option<Line> {
        let unranked = |line: &&Line| ranked.iter().all(|other| other.head() != line.head());
        let previous = course.lines.iter().find(unranked);
        self.previous_pv = previous.map(|line| line.moves.clone()).unwrap_or_default();
        let guess = previous.map(Line::score).filter(|_| self.root_depth >= self.params.aspiration_depth());
        let mut margin = guess.map_or(0, |guess| self.first_margin(guess));
        let mut window = guess
            .map_or(Window::FULL, |guess| Window { alpha: below(guess, margin), beta: above(guess, margin) });

        let (mut fail_highs, mut leader) = (0, None::<Line>);
        loop {
            // A move that keeps failing high is good enough, and proving how good need not cost as much.
            let attempt =
                self.search_root(&mut course.root, ranked, window, (self.root_depth - fail_highs).max(1));
            if ranked.is_empty() {
                course.count_changes(attempt.overtakes);
            }
            if self.stopped {
                return attempt.line.or(leader);
            }
            if leader.as_ref().is_some_and(|leader| attempt.score < leader.score) && ranked.is_empty() {
                course.count_failed_fail_high(
                    attempt.line.as_ref().and_then(Line::head) != leader.as_ref().and_then(Line::head),
                );
            }
            let bound = window.bound(attempt.score);
            match bound {
                Bound::Exact => return attempt.line,
                Bound::Lower => (window.beta, fail_highs) = (above(attempt.score, margin), fail_highs + 1),
                Bound::Upper => {
                    window = Window {
                        alpha: below(attempt.score, margin),
                        beta: window.alpha.toward(window.beta, 2),
                    };
                    fail_highs = 0;
                }
            }
            margin += 1 + margin * self.params.aspiration_growth_percent() / 100;
            course.instability.researches += 1;
            leader = attempt.line;
            if let Some(head) =
                leader.as_ref().and_then(Line::head).filter(|head| self.previous_pv.first() != Some(head))
            {
                self.previous_pv = [head].into_iter().collect();
            }
            self.show_bound(course, attempt.score, bound);
        }
    }

    /// Large scores swing more.
    fn first_margin(&self, guess: Score) -> i32 {
        let size = guess.centipawns().map_or(0, i32::abs);
        self.params.aspiration_width() + size * size / self.params.aspiration_score_scale()
    }

    fn show_bound(&mut self, course: &mut Course<'_>, score: Score, bound: Bound) {
        if let Some(&mv) = self.previous_pv.first()
            && course.wanted == 1
            && self.is_main
            && self.shared.elapsed() >= PATIENCE
        {
            let line = self.root_line(mv, score, bound);
            (course.progress)(&self.report(vec![line], course.instability));
        }
    }
}

/// Near a forced end, a window opens all the way.
fn above(score: Score, margin: i32) -> Score {
    if (score + margin).is_win() { Score::INFINITE } else { score + margin }
}

fn below(score: Score, margin: i32) -> Score {
    -above(-score, margin)
}
