//! What a player does in the end: move, resign or declare.

use yomisuji_board::Move;
use yomisuji_eval::MAX_CENTIPAWNS;
use yomisuji_search::{Ending, Line, Source};

use crate::{Analysis, BookError};

/// What a player does at its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The player makes a legal move.
    Move {
        /// The move.
        best: Move,
        /// The legal reply that the player expects, if any.
        ponder: Option<Move>,
    },
    /// The player resigns, or has no move.
    Resign,
    /// The player declares its entered king (入玉宣言), and wins.
    Declare,
}

/// The result of [`Player::choose`](crate::Player::choose).
#[derive(Debug)]
pub struct Decision {
    action: Action,
    analysis: Analysis,
    book_error: Option<BookError>,
}

impl Decision {
    /// What the player does.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The line that the action rests on.
    pub fn line(&self) -> &Line {
        &self.analysis.lines[0]
    }

    /// All the lines, and the effort that they took.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Why the book could not be read for this move, which was then chosen without it.
    pub fn book_error(&self) -> Option<&BookError> {
        self.book_error.as_ref()
    }

    pub(crate) fn new(
        analysis: Analysis,
        resign_value: Option<i32>,
        book_error: Option<BookError>,
    ) -> Decision {
        let line = &analysis.lines[0];
        let action = match line.moves() {
            [] if line.ending() == Some(Ending::Declaration) => Action::Declare,
            [best, rest @ ..] if !resign_value.is_some_and(|limit| is_hopeless(line, limit)) => {
                Action::Move { best: *best, ponder: rest.first().copied() }
            }
            _ => Action::Resign,
        };
        Decision { action, analysis, book_error }
    }
}

/// A forced loss counts as the lowest evaluation. A book's scores are on no known scale.
fn is_hopeless(line: &Line, resign_value: i32) -> bool {
    let score = if line.mate_plies().is_some_and(|plies| plies <= 0) {
        Some(-MAX_CENTIPAWNS)
    } else {
        line.centipawns()
    };
    line.source() != Source::Book && score.is_some_and(|score| score <= resign_value.saturating_neg())
}
