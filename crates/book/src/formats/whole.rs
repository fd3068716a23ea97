//! Reading and writing a whole book, in any format.

use std::io::{self, Cursor, Write};
use std::path::Path;

use yomisuji_platform::FileStamp;

use super::storage::{Storage, read_unchanged};
use super::{apery, sbk, text, ybb};
use crate::{BookError, BookFormat, BookGraph, Cause, Omissions};

/// A book that was read whole, and what was found in its file.
pub struct Reading {
    /// The book.
    pub book: BookGraph,
    /// The format of the file.
    pub format: BookFormat,
    /// What the file has and the book lacks.
    pub omissions: Omissions,
    /// How many positions are out of the format's order, or repeated. A program that searches the file in place may miss them.
    pub misplaced: usize,
}

impl Reading {
    fn new(storage: Storage, format: BookFormat) -> Result<Reading, Cause> {
        let mut reading =
            Reading { book: BookGraph::default(), format, omissions: Omissions::default(), misplaced: 0 };
        match format {
            BookFormat::Text => text::read(storage, &mut reading)?,
            BookFormat::Ybb => ybb::read(storage, &mut reading)?,
            BookFormat::Apery => apery::read(storage, &mut reading)?,
            BookFormat::Sbk => sbk::read(storage, &mut reading)?,
        }
        Ok(reading)
    }

    /// The book alone, for a format that is looked up in memory.
    pub(crate) fn book(storage: Storage, format: BookFormat) -> Result<BookGraph, Cause> {
        Ok(Reading::new(storage, format)?.book)
    }
}

impl BookGraph {
    /// Reads all of a book's file, in any [format](BookFormat).
    ///
    /// # Errors
    /// The file cannot be read, is not a book, is over its format's limit, or changes while it is read.
    pub fn open(path: impl AsRef<Path>) -> Result<Reading, BookError> {
        let path = path.as_ref();
        let reading = read_unchanged(&FileStamp::new(path), |mut storage| {
            let format = BookFormat::of(&storage.start()?, path);
            Reading::new(storage, format)
        });
        reading.map_err(|cause| BookError { path: Some(path.to_owned()), cause })
    }

    /// Reads all of a book from memory.
    ///
    /// # Errors
    /// The bytes are not a book of this format, or are over its limit.
    pub fn from_bytes(bytes: &[u8], format: BookFormat) -> Result<Reading, BookError> {
        let reading = Storage::new(Cursor::new(bytes)).and_then(|storage| Reading::new(storage, format));
        reading.map_err(|cause| BookError { path: None, cause })
    }

    /// Writes the book, and returns what the format could not hold. `out` should be buffered.
    ///
    /// # Errors
    /// `out` fails, the book is over the format's limit, or the format is Apery's, which is only read.
    pub fn write(&self, format: BookFormat, out: &mut dyn Write) -> io::Result<Omissions> {
        match format {
            BookFormat::Text => text::write(self, out),
            BookFormat::Ybb => ybb::write(self, out),
            BookFormat::Sbk => sbk::write(self, out),
            BookFormat::Apery => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}
