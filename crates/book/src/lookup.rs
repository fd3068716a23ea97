//! Looking positions up in a book, which need not be read whole.

mod book_move;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use yomisuji_board::Position;
use yomisuji_platform::FileStamp;

pub use self::book_move::BookMove;
use crate::formats::storage::{Storage, read_unchanged};
use crate::formats::{apery, sbk, text, ybb};
use crate::{BookError, BookFormat, BookGraph, Cause, Reading, rotation};

/// A file up to this size is copied into memory, so that its book lasts however the file is saved again.
const MAX_COPIED: u64 = 16 << 20;

/// A book once it has been read. The first two are only indexes into its bytes, and the others hold its moves.
enum Contents {
    Text(text::TextBook),
    Ybb(ybb::YbbBook),
    Apery(apery::AperyBook),
    Sbk(Box<BookGraph>),
}

impl Contents {
    fn new(storage: Storage, format: BookFormat) -> Result<Contents, Cause> {
        Ok(match format {
            BookFormat::Text => Contents::Text(text::TextBook::new(storage, text::MAX_INDEXED)?),
            BookFormat::Ybb => Contents::Ybb(ybb::YbbBook::new(storage)?),
            BookFormat::Apery => Contents::Apery(apery::AperyBook::new(storage)?),
            BookFormat::Sbk => Contents::Sbk(Box::new(Reading::book(storage, format)?)),
        })
    }
}

/// An opening book, open for looking positions up.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_book::{Book, BookFormat};
///
/// let start = Position::startpos();
/// let text = format!("sfen {}\n7g7f 3c3d 40 32 100\n", start.to_sfen());
/// let moves = Book::from_bytes(text.into_bytes(), BookFormat::Text)?.moves(&start)?;
/// assert_eq!((moves[0].mv.to_string(), moves[0].score), ("7g7f".to_owned(), Some(40)));
/// # Ok::<(), yomisuji_book::BookError>(())
/// ```
pub struct Book {
    path: Option<PathBuf>,
    file: Option<FileStamp>,
    contents: Contents,
    /// The bytes that an index leads into, unless they stay in the file.
    bytes: Option<Vec<u8>>,
}

impl Book {
    /// Opens a book of any [format](BookFormat). The moves of a `.db` or a `.ybb` over 16 MiB stay on disk. The file
    /// is open only while it is being read, so another program may save it: see [`is_outdated`](Self::is_outdated).
    ///
    /// # Errors
    /// The file cannot be read, is not a book, is over its format's limit, or changes while it is read.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        Book::open_copying(path.as_ref(), MAX_COPIED)
    }

    fn open_copying(path: &Path, max_copied: u64) -> Result<Book, BookError> {
        let file = FileStamp::new(path);
        let book = read_unchanged(&file, |mut storage| {
            let format = BookFormat::of(&storage.start()?, path);
            if storage.len() <= max_copied {
                Book::in_memory(storage.read_at(0, storage.len())?, format)
            } else {
                Ok(Book { path: None, file: None, contents: Contents::new(storage, format)?, bytes: None })
            }
        });
        let path = Some(path.to_owned());
        match book {
            Ok(book) => Ok(Book { path, file: Some(file), ..book }),
            Err(cause) => Err(BookError { path, cause }),
        }
    }

    /// Reads a book from memory.
    ///
    /// # Errors
    /// The bytes are not a book of this format, or are over its limit.
    pub fn from_bytes(bytes: Vec<u8>, format: BookFormat) -> Result<Book, BookError> {
        Book::in_memory(bytes, format).map_err(|cause| BookError { path: None, cause })
    }

    fn in_memory(bytes: Vec<u8>, format: BookFormat) -> Result<Book, Cause> {
        let contents = Contents::new(Storage::new(Cursor::new(&bytes))?, format)?;
        let bytes = matches!(contents, Contents::Text(_) | Contents::Ybb(_)).then_some(bytes);
        Ok(Book { path: None, file: None, contents, bytes })
    }

    /// Whether its file has been saved again, replaced or removed since it was opened. Open it again to get the new
    /// book. Until then a book in memory gives its old moves, and one that stays on disk gives errors.
    pub fn is_outdated(&self) -> bool {
        self.file.as_ref().is_some_and(FileStamp::is_outdated)
    }

    /// A warning for the user, if lookups may miss some of the book's positions.
    pub fn warning(&self) -> Option<String> {
        if let Contents::Text(book) = &self.contents { book.warning() } else { None }
    }

    /// The book's legal moves for a position at any move number, best first. If it has none, they are
    /// those of the same position seen from the other side.
    ///
    /// # Errors
    /// The moves stay on disk, and the file has changed, can no longer be read, or is damaged where the position is.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let find = |position: &Position| {
            self.find(position).map_err(|cause| BookError { path: self.path.clone(), cause })
        };
        let mut moves = keep_legal(find(position)?, position);
        if moves.is_empty()
            && let Some(rotated) = rotation::of_position(position)
        {
            moves = keep_legal(find(&rotated)?.into_iter().map(BookMove::rotated), position);
        }
        moves.sort_by_key(|entry| Reverse((entry.score, entry.count)));
        Ok(moves)
    }

    /// The moves that the book lists for a position, legal or not.
    fn find(&self, position: &Position) -> Result<Vec<BookMove>, Cause> {
        match &self.contents {
            Contents::Text(index) => self.read(|storage| index.find(storage, position)),
            Contents::Ybb(index) => self.read(|storage| index.find(storage, position)),
            Contents::Apery(book) => Ok(book.find(position)),
            Contents::Sbk(book) => Ok(sbk::find(book, position)),
        }
    }

    fn read<T>(&self, read: impl FnOnce(Storage) -> Result<T, Cause>) -> Result<T, Cause> {
        match &self.bytes {
            Some(bytes) => read(Storage::new(Cursor::new(bytes))?),
            None => read_unchanged(self.file.as_ref().expect("a book comes from bytes or from a file"), read),
        }
    }
}

/// The entries whose moves are legal, each without its reply if that is not.
fn keep_legal(entries: impl IntoIterator<Item = BookMove>, position: &Position) -> Vec<BookMove> {
    let mut position = position.clone();
    let checked = |entry: BookMove| {
        position.play(entry.mv).ok()?;
        let reply = entry.reply.filter(|&reply| position.is_legal(reply));
        position.unmake();
        Some(BookMove { reply, ..entry })
    };
    entries.into_iter().filter_map(checked).collect()
}
