//! Opening books: YaneuraOu's `.db` and `.ybb`, Apery's `.bin` and ShogiGUI's `.sbk`.

mod apery;
mod entry;
mod error;
mod policy;
mod sbk;
mod storage;
#[cfg(test)]
mod tests;
mod text;
mod ybb;

use std::cmp::Reverse;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use yomisuji_board::Position;

pub use self::entry::BookMove;
pub use self::error::BookError;
use self::error::Cause;
pub use self::policy::BookPolicy;
use self::storage::{Entries, Storage};
use crate::rotation;

/// The formats of book files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookFormat {
    /// YaneuraOu's text, `.db`.
    Text,
    /// YaneuraOu's binary format, `.ybb`.
    Ybb,
    /// Apery's, `.bin`.
    Apery,
    /// ShogiGUI's, `.sbk`.
    Sbk,
}

impl BookFormat {
    /// By the first bytes for the two formats that show in them, else by the extension.
    fn of(start: &[u8], path: &Path) -> BookFormat {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            _ if start.starts_with(ybb::MAGIC) => BookFormat::Ybb,
            _ if text::is_start(start) => BookFormat::Text,
            Some(extension) if extension == "ybb" => BookFormat::Ybb,
            Some(extension) if extension == "bin" => BookFormat::Apery,
            Some(extension) if extension == "sbk" => BookFormat::Sbk,
            _ => BookFormat::Text,
        }
    }

    fn read(self, storage: Storage) -> Result<Box<dyn Entries>, Cause> {
        Ok(match self {
            BookFormat::Text => Box::new(text::TextBook::new(storage, text::MAX_INDEXED)?),
            BookFormat::Ybb => Box::new(ybb::YbbBook::new(storage)?),
            BookFormat::Apery => Box::new(apery::AperyBook::new(storage)?),
            BookFormat::Sbk => Box::new(sbk::SbkBook::new(storage)?),
        })
    }
}

/// An opening book.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_player::{Book, BookFormat};
///
/// let start = Position::startpos();
/// let text = format!("sfen {}\n7g7f 3c3d 40 32 100\n", start.to_sfen());
/// let moves = Book::from_bytes(text.into_bytes(), BookFormat::Text)?.moves(&start)?;
/// assert_eq!((moves[0].mv().to_string(), moves[0].score()), ("7g7f".to_owned(), Some(40)));
/// # Ok::<(), yomisuji_player::BookError>(())
/// ```
pub struct Book {
    path: Option<PathBuf>,
    entries: Mutex<Box<dyn Entries>>,
}

impl Book {
    /// Opens a book of any [format](BookFormat). The moves of a `.db` or a `.ybb` stay on disk.
    ///
    /// # Errors
    /// The file cannot be read, is not a book, or is over its format's limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let path = path.as_ref();
        let read = || {
            let mut storage = Storage::new(File::open(path)?)?;
            BookFormat::of(&storage.start()?, path).read(storage)
        };
        Book::new(Some(path.to_owned()), read())
    }

    /// Reads a book from memory.
    ///
    /// # Errors
    /// The bytes are not a book of this format, or are over its limit.
    pub fn from_bytes(bytes: Vec<u8>, format: BookFormat) -> Result<Book, BookError> {
        Book::new(None, Storage::new(Cursor::new(bytes)).and_then(|storage| format.read(storage)))
    }

    fn new(path: Option<PathBuf>, entries: Result<Box<dyn Entries>, Cause>) -> Result<Book, BookError> {
        match entries {
            Ok(entries) => Ok(Book { path, entries: Mutex::new(entries) }),
            Err(cause) => Err(BookError { path, cause }),
        }
    }

    /// What its user should know, if the book may not give all that it holds.
    pub fn warning(&self) -> Option<String> {
        self.entries().warning()
    }

    /// The book's legal moves for a position at any move number, best first. If it has none, they are
    /// those of the same position seen from the other side.
    ///
    /// # Errors
    /// The file can no longer be read, or is damaged where the position is.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let find = |position: &Position| {
            self.entries().find(position).map_err(|cause| BookError { path: self.path.clone(), cause })
        };
        let mut moves = keep_legal(find(position)?, position);
        if moves.is_empty()
            && let Some(rotated) = rotation::of_position(position)
        {
            moves = keep_legal(find(&rotated)?.into_iter().map(BookMove::rotated), position);
        }
        moves.sort_by_key(|entry| Reverse((entry.score(), entry.count())));
        Ok(moves)
    }

    fn entries(&self) -> MutexGuard<'_, Box<dyn Entries>> {
        // Every read starts with a seek, so a panic elsewhere leaves nothing to repair.
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn keep_legal(entries: impl IntoIterator<Item = BookMove>, position: &Position) -> Vec<BookMove> {
    let mut position = position.clone();
    entries.into_iter().filter_map(|entry| entry.checked(&mut position)).collect()
}
