//! What the summary, the annotated record and a trial all say of a move.

use yomisuji_board::Position;
use yomisuji_record::Notation;
use yomisuji_search::{Line, Value};
use yomisuji_words::Words;

use crate::turn::Turn;

/// How many moves of a line a terminal shows.
const SHOWN_MOVES: usize = 9;
const SHOWN_BOOK_MOVES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Phrases<'a> {
    pub(super) words: &'a Words,
    pub(super) notation: Notation,
    /// The position before the move.
    pub(super) position: &'a Position,
    pub(super) turn: &'a Turn,
    /// A line that does not end the game is cut to this many moves. Its later ones are the least sure.
    pub(super) most_moves: usize,
}

impl<'a> Phrases<'a> {
    /// With lines that fit a terminal.
    pub(crate) fn brief(
        words: &'a Words,
        notation: Notation,
        position: &'a Position,
        turn: &'a Turn,
    ) -> Self {
        Phrases { words, notation, position, turn, most_moves: SHOWN_MOVES }
    }

    pub(crate) fn fall(&self) -> String {
        let Turn { best, after, side, .. } = self.turn;
        let [before, after] = [best, after].map(|line| line.value().chance(*side).round());
        self.words.format("chance-fell", &[("before", &before), ("after", &after)])
    }

    pub(crate) fn reasons(&self) -> Vec<String> {
        let reasons = self.turn.reasons(self.position);
        reasons.iter().map(|reason| self.words.reason(reason, self.position, self.notation)).collect()
    }

    pub(crate) fn better(&self) -> String {
        self.words.format("summary-better", &[("line", &self.moves(self.position, &self.turn.best))])
    }

    /// There is none if the move itself ended the game.
    pub(crate) fn refutation(&self) -> Option<String> {
        let Turn { after, side, grade, .. } = self.turn;
        let is_over = after.moves().is_empty() && after.value().win_for(!*side) != Some(1);
        let id = if grade.is_some() { "summary-refutation" } else { "summary-continuation" };
        (!is_over).then(|| self.words.format(id, &[("line", &self.moves(&self.next(), after))]))
    }

    /// The verdict, and the mate.
    pub(super) fn missed_mate(&self) -> Option<(String, String)> {
        let mate = self.turn.missed_mate.as_ref()?;
        let verdict = self.words.format("missed-mate-in", &[("plies", &mate.moves().len())]);
        Some((verdict, self.moves(self.position, mate)))
    }

    pub(super) fn threat(&self) -> Option<String> {
        let (threat, mut passed) = (self.turn.threat.as_ref()?, self.next());
        passed.pass();
        let line = self.moves(&passed, threat);
        Some(self.words.format("summary-threat", &[("plies", &threat.moves().len()), ("line", &line)]))
    }

    /// What the book offers in place of the move.
    pub(super) fn left_book(&self) -> String {
        let offers =
            self.turn.book.iter().take(SHOWN_BOOK_MOVES).map(|&mv| self.notation.one(self.position, mv));
        let offers = Vec::from_iter(offers).join(&self.words.get("summary-separator"));
        self.words.format("left-book", &[("moves", &offers)])
    }

    fn next(&self) -> Position {
        self.position.after(&[self.turn.played])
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
