//! One move of a book.

use yomisuji_board::Move;

use crate::rotation;

/// A move of a book, with what the book says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move. It is legal in the position that was looked up.
    pub mv: Move,
    /// The reply that the book expects, if it names a legal one.
    pub reply: Option<Move>,
    /// The score for the side to move, as the book gives it.
    pub score: Option<i32>,
    /// The depth of the search that gave the score, unless the format has none.
    pub depth: Option<u32>,
    /// How often the move was played, or its weight. It is 1 if the format has neither.
    pub count: u64,
}

impl BookMove {
    pub(crate) fn bare(mv: Move) -> BookMove {
        BookMove { mv, reply: None, score: None, depth: None, count: 1 }
    }

    pub(crate) fn rotated(self) -> BookMove {
        BookMove { mv: rotation::of_move(self.mv), reply: self.reply.map(rotation::of_move), ..self }
    }
}
