//! What a player does in the end: move, resign or declare.

use yomisuji_board::Move;
use yomisuji_eval::MAX_CENTIPAWNS;

use crate::{BookError, Line, Progress};

/// What a player does at its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// It makes a legal move.
    Move {
        /// The move.
        best: Move,
        /// The legal reply that it expects, if any.
        ponder: Option<Move>,
    },
    /// It resigns, or has no move.
    Resign,
    /// It declares its entered king, and wins.
    Declare,
}

/// Where a line comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The search.
    Search,
    /// The mate solver. The mate is proved, but either side may have a better way through it.
    Solver,
    /// The book.
    Book,
    /// One of the player's own openings, with the line and score of a short search.
    Opening,
}

/// The result of [`Player::choose`](crate::Player::choose).
#[derive(Debug)]
pub struct Decision {
    action: Action,
    progress: Progress,
    book_error: Option<BookError>,
}

impl Decision {
    /// What the player does.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The line that the action rests on.
    pub fn line(&self) -> &Line {
        &self.progress.lines[0]
    }

    /// The last progress that was reported.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Why the book could not be read for this move, which was then chosen without it.
    pub fn book_error(&self) -> Option<&BookError> {
        self.book_error.as_ref()
    }

    pub(crate) fn new(
        progress: Progress,
        resign_value: Option<i32>,
        book_error: Option<BookError>,
    ) -> Decision {
        let line = &progress.lines[0];
        let action = match line.moves() {
            [] if line.declares() => Action::Declare,
            [best, rest @ ..] if !resign_value.is_some_and(|limit| is_hopeless(line, limit)) => {
                Action::Move { best: *best, ponder: rest.first().copied() }
            }
            _ => Action::Resign,
        };
        Decision { action, progress, book_error }
    }
}

/// A forced loss counts as the lowest evaluation. A book's scores are on no known scale.
fn is_hopeless(line: &Line, resign_value: i32) -> bool {
    let score = if line.is_loss() { Some(-MAX_CENTIPAWNS) } else { line.centipawns() };
    line.source() != Source::Book && score.is_some_and(|score| score <= resign_value.saturating_neg())
}
