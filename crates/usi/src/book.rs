//! Opening books in YaneuraOu's text format (`.db`).

mod entry;
mod file;
mod lookup;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rand::seq::IndexedRandom;
use thiserror::Error;
use yomisuji_board::{Color, Move, Outcome, Piece, Position, Rules, Square};

pub use entry::BookMove;
use file::BookFile;
use lookup::Lookup;

/// Moves within this many centipawns of the best are near enough to equal to be played.
const NEAR_EQUAL: i32 = 30;

/// Why a book cannot be read. It displays as the path and the cause.
#[derive(Debug, Error)]
#[error("{}: {fault}", path.display())]
pub struct BookError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, Error)]
enum Fault {
    /// The file cannot be opened or read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("it is not a YaneuraOu text book: no line near its start begins with `sfen`")]
    NotABook,
    /// A line is longer than any book's.
    #[error("it is not a YaneuraOu text book: a line is longer than the limit of {} KiB", file::MAX_LINE >> 10)]
    LineTooLong,
    /// The book is too large to index, and not in the order that a binary search needs.
    #[error("a book over {} MiB must have its positions sorted by SFEN", lookup::MAX_UNSORTED >> 20)]
    NotSorted,
}

/// An opening book. Its moves stay on disk until a position is looked up.
pub struct Book {
    path: PathBuf,
    file: Mutex<BookFile>,
    lookup: Lookup,
}

impl Book {
    /// Opens a book. A large sorted one is only sampled; any other is read once, to index it.
    ///
    /// # Errors
    /// The file cannot be read, is not a book, or is both unsorted and over 512 MiB.
    pub fn open(path: &Path) -> Result<Book, BookError> {
        let open = || {
            let mut file = BookFile::new(File::open(path)?)?;
            let lookup = Lookup::new(&mut file)?;
            Ok(Book { path: path.to_owned(), file: Mutex::new(file), lookup })
        };
        open().map_err(|fault| BookError { path: path.to_owned(), fault })
    }

    /// The book's legal moves for a position at any move number, best first. If it has none, they are
    /// those of the same position seen from the other side.
    ///
    /// # Errors
    /// The file can no longer be read.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let entries = |position: &Position| {
            self.entries(position).map_err(|fault| BookError { path: self.path.clone(), fault })
        };
        let mut moves = keep_legal(entries(position)?, position);
        if moves.is_empty()
            && let Some(flipped) = flipped(position)
        {
            moves =
                keep_legal(entries(&flipped)?.into_iter().map(|entry| entry.map_moves(rotated)), position);
        }
        moves.sort_by_key(|entry| Reverse((entry.known_score(), entry.count())));
        Ok(moves)
    }

    /// One of the moves that are nearly as good as the best, as often as each was played.
    ///
    /// # Errors
    /// The file can no longer be read.
    pub fn choose(
        &self,
        position: &Position,
        rng: &mut impl rand::Rng,
    ) -> Result<Option<BookMove>, BookError> {
        let mut moves = self.moves(position)?;
        // A book knows positions, not how the game came to them.
        moves.retain(|entry| !loses_by_perpetual_check(position, entry.mv()));
        // `None` is below every score, so a move without one is played only if no move has one.
        let floor = moves.first().and_then(BookMove::known_score).map(|best| best.saturating_sub(NEAR_EQUAL));
        moves.retain(|entry| entry.known_score() >= floor);
        Ok(moves.choose_weighted(rng, |entry| entry.count().max(1) as f64).ok().copied())
    }

    fn entries(&self, position: &Position) -> Result<Vec<BookMove>, Fault> {
        // Every read starts with a seek, so a panic elsewhere leaves nothing to repair.
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut entries = Vec::new();
        for offset in self.lookup.find(&mut file, &position.to_sfen())? {
            file.read_moves(offset, |line| entry::add(&mut entries, line))?;
        }
        Ok(entries)
    }
}

fn keep_legal(entries: impl IntoIterator<Item = BookMove>, position: &Position) -> Vec<BookMove> {
    let mut position = position.clone();
    entries.into_iter().filter_map(|entry| entry.checked(&mut position)).collect()
}

fn loses_by_perpetual_check(position: &Position, mv: Move) -> bool {
    let mut after = position.clone();
    after.make(mv);
    after.outcome(Rules::default()) == Some(Outcome::PerpetualCheck(after.side_to_move()))
}

/// The position with the board turned round and the sides exchanged, unless no game can reach it.
fn flipped(position: &Position) -> Option<Position> {
    let pieces = Square::all().filter_map(|square| {
        let piece = position.piece_at(square)?;
        Some((square.rotated(), Piece::new(!piece.color(), piece.kind())))
    });
    let hands = Color::ALL.map(|color| position.hand(!color));
    Position::new(pieces, hands, !position.side_to_move(), 1).ok()
}

fn rotated(mv: Move) -> Move {
    let to = mv.to().rotated();
    match mv.from() {
        Some(from) => Move::normal(from.rotated(), to, mv.is_promotion()),
        None => mv.dropped().and_then(|kind| Move::drop(kind, to)).expect("it was a drop"),
    }
}
