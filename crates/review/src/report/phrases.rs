//! What the summary and the annotated record both say of a move.

use yomisuji_board::Position;
use yomisuji_record::Notation;
use yomisuji_search::{Line, Value};
use yomisuji_words::Words;

use crate::review::Review;
use crate::turn::Turn;

#[derive(Clone, Copy, Debug)]
pub(super) struct Phrases<'a> {
    pub(super) review: &'a Review,
    pub(super) words: &'a Words,
    pub(super) notation: Notation,
    /// A line that does not end the game is cut to this many moves. Its later ones are the least sure.
    pub(super) most_moves: usize,
}

impl Phrases<'_> {
    pub(super) fn fall(&self, turn: &Turn) -> String {
        let [before, after] = [&turn.best, &turn.after].map(|line| line.value().chance(turn.side).round());
        self.words.format("chance-fell", &[("before", &before), ("after", &after)])
    }

    pub(super) fn better(&self, turn: &Turn) -> String {
        self.words.format("summary-better", &[("line", &self.moves(&self.review.before(turn), &turn.best))])
    }

    /// There is none if the move itself ended the game.
    pub(super) fn refutation(&self, turn: &Turn) -> Option<String> {
        let position = self.review.record.position(turn.ply);
        let is_over = turn.after.moves().is_empty() && turn.after.value().win_for(!turn.side) != Some(1);
        (!is_over).then(|| {
            self.words.format("summary-refutation", &[("line", &self.moves(&position, &turn.after))])
        })
    }

    /// The verdict, and the mate.
    pub(super) fn missed_mate(&self, turn: &Turn) -> Option<(String, String)> {
        let mate = turn.missed_mate.as_ref()?;
        let verdict = self.words.format("missed-mate-in", &[("plies", &mate.moves().len())]);
        Some((verdict, self.moves(&self.review.before(turn), mate)))
    }

    pub(super) fn threat(&self, turn: &Turn) -> Option<String> {
        let threat = turn.threat.as_ref()?;
        let line = self.moves(&self.review.after_pass(turn), threat);
        Some(self.words.format("summary-threat", &[("plies", &threat.moves().len()), ("line", &line)]))
    }

    fn moves(&self, position: &Position, line: &Line) -> String {
        match line.moves().split_at_checked(self.most_moves) {
            Some((shown, [_, ..])) if matches!(line.value(), Value::Estimate { .. }) => {
                self.notation.line(position, shown) + " …"
            }
            // The only line of a game that goes on with no move is a declaration.
            _ if line.moves().is_empty() => self.words.get("declare"),
            _ => self.notation.line(position, line.moves()),
        }
    }
}
