//! One move of a book.

use yomisuji_board::{Move, Position};

use crate::rotation;

/// A move of a book, with what the book says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub(super) mv: Move,
    pub(super) reply: Option<Move>,
    pub(super) score: Option<i32>,
    pub(super) depth: Option<u32>,
    pub(super) count: u64,
}

impl BookMove {
    /// The move. It is legal in the position that was looked up.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The reply that the book expects, if it names a legal one.
    pub fn reply(&self) -> Option<Move> {
        self.reply
    }

    /// The score for the side to move, as the book gives it.
    pub fn score(&self) -> Option<i32> {
        self.score
    }

    /// The depth of the search that gave the score, unless the format has none.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// How often the move was played, or its weight. It is 1 if the format has neither.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn bare(mv: Move) -> BookMove {
        BookMove { mv, reply: None, score: None, depth: None, count: 1 }
    }

    pub(super) fn rotated(self) -> BookMove {
        BookMove { mv: rotation::of_move(self.mv), reply: self.reply.map(rotation::of_move), ..self }
    }

    /// The entry if its move is legal, less its reply if that is not.
    pub(super) fn checked(self, position: &mut Position) -> Option<BookMove> {
        position.play(self.mv).ok()?;
        let reply = self.reply.filter(|&reply| position.is_legal(reply));
        position.unmake();
        Some(BookMove { reply, ..self })
    }
}
