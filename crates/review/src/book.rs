//! A game against an opening book.

use yomisuji_board::{Color, Move};
use yomisuji_book::{Book, BookError};

use crate::review::Review;
use crate::turn::{Grade, Lesson, Turn};

impl Review {
    /// Marks each move with what a book offers in its position. A move of the book is then no inaccuracy, since a
    /// search cannot be sure of so slight a loss. A mistake or a blunder stays one.
    ///
    /// # Errors
    /// If the book is damaged at one of the game's positions.
    pub fn with_book(mut self, book: &Book) -> Result<Review, BookError> {
        let mut position = self.record.start().clone();
        for turn in &mut self.turns {
            turn.book = book.moves(&position)?.iter().map(|offer| offer.mv).collect();
            if turn.book.contains(&turn.played)
                && turn.grade == Some(Grade::Inaccuracy)
                && turn.missed_mate.is_none()
            {
                (turn.grade, turn.lesson) = (None, Lesson::default());
            }
            position.make(turn.played);
        }
        Ok(self)
    }

    /// The first move of a side that the [book](Self::with_book) lacks, in a position that it has.
    pub fn left_book(&self, side: Color) -> Option<&Turn> {
        self.totals(side).turns().find(|turn| !turn.book.is_empty() && !turn.book.contains(&turn.played))
    }

    /// The last move of a side that the [book](Self::with_book) has.
    pub fn last_in_book(&self, side: Color) -> Option<&Turn> {
        self.totals(side).turns().filter(|turn| turn.book.contains(&turn.played)).last()
    }
}

impl Turn {
    /// The moves that the [book](Review::with_book) offers before this one, the best first.
    pub fn book(&self) -> &[Move] {
        &self.book
    }
}
