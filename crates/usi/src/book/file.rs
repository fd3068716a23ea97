//! The lines of a book, read from any offset.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use super::Fault;

/// The longest line, in bytes. It bounds the memory that a file of another kind can take.
pub(super) const MAX_LINE: u64 = 64 << 10;
/// The first position must start within this many bytes.
const MAX_PREAMBLE: u64 = 1 << 20;
const HEADER: &str = "#YANEURAOU-DB";
const POSITION: &str = "sfen ";

/// A line that begins a position.
pub(super) struct Heading {
    /// The SFEN less its move number.
    pub(super) key: String,
    /// Where the position's moves start.
    pub(super) moves: u64,
}

/// The board, side and hands of an SFEN.
pub(super) fn key_of(sfen: &str) -> String {
    sfen.split_whitespace().take(3).collect::<Vec<&str>>().join(" ")
}

pub(super) struct BookFile {
    reader: BufReader<File>,
    len: u64,
    offset: u64,
    line: Vec<u8>,
}

impl BookFile {
    /// Refuses a file that starts with neither a book's header nor a position.
    pub(super) fn new(file: File) -> Result<BookFile, Fault> {
        let len = file.metadata()?.len();
        let mut file = BookFile { reader: BufReader::new(file), len, offset: 0, line: Vec::new() };
        while file.offset < MAX_PREAMBLE
            && let Some(line) = file.next_line()?
        {
            if line.starts_with(POSITION) || line.starts_with(HEADER) {
                return Ok(file);
            }
        }
        Err(Fault::NotABook)
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Goes to the first line that starts at or after `offset`.
    pub(super) fn seek_line(&mut self, offset: u64) -> Result<(), Fault> {
        self.offset = self.reader.seek(SeekFrom::Start(offset.saturating_sub(1)))?;
        if offset > 0 {
            self.next_line()?;
        }
        Ok(())
    }

    pub(super) fn next_heading(&mut self) -> Result<Option<Heading>, Fault> {
        while let Some(line) = self.next_line()? {
            if let Some(sfen) = line.strip_prefix(POSITION) {
                return Ok(Some(Heading { key: key_of(sfen), moves: self.offset }));
            }
        }
        Ok(None)
    }

    /// Passes on each line from `offset` up to the next position.
    pub(super) fn read_moves(&mut self, offset: u64, mut each: impl FnMut(&str)) -> Result<(), Fault> {
        self.seek_line(offset)?;
        while let Some(line) = self.next_line()?.filter(|line| !line.starts_with(POSITION)) {
            each(line);
        }
        Ok(())
    }

    /// The next line, trimmed, and cut short at anything that is not UTF-8: only a comment can hold that.
    fn next_line(&mut self) -> Result<Option<&str>, Fault> {
        self.line.clear();
        let read = self.reader.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut self.line)? as u64;
        if read > MAX_LINE {
            return Err(Fault::LineTooLong);
        }
        self.offset += read;
        Ok(self.line.utf8_chunks().next().map(|chunk| chunk.valid().trim_start_matches('\u{feff}').trim()))
    }
}
