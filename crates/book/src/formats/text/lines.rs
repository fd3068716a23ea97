//! The lines of a text book, read from any offset. A line ends at LF or at CR.

use std::borrow::Cow;

use crate::formats::storage::Storage;
use crate::{BookFormat, Cause, Damage};

const FORMAT: BookFormat = BookFormat::Text;
/// The longest line, in bytes. It bounds the memory that a file of another kind can take.
pub(super) const MAX_LINE: usize = 64 << 10;
/// The first position must start within this many bytes.
const MAX_PREAMBLE: u64 = 1 << 20;
pub(super) const HEADER: &str = "#YANEURAOU-DB";
pub(super) const POSITION: &str = "sfen ";

/// A line that begins a position.
pub(super) struct Heading {
    /// The SFEN less its move number.
    pub(super) key: String,
    /// Where the line starts.
    pub(super) start: u64,
    /// Where the position's moves start.
    pub(super) moves: u64,
}

/// The board, side and hands of an SFEN.
pub(super) fn key_of(sfen: &str) -> String {
    sfen.split_ascii_whitespace().take(3).collect::<Vec<&str>>().join(" ")
}

/// Whether some bytes start with a book's header or a position.
pub(crate) fn is_start(bytes: &[u8]) -> bool {
    [HEADER, POSITION].iter().any(|start| text_of(bytes).starts_with(start))
}

/// The text of a line, trimmed, and cut short at anything that is not UTF-8, which only a comment can hold.
fn text_of(line: &[u8]) -> &str {
    line.utf8_chunks().next().map_or("", |chunk| chunk.valid().trim_start_matches('\u{feff}').trim())
}

pub(super) struct Lines<'a> {
    storage: Storage<'a>,
    offset: u64,
    line: Vec<u8>,
}

impl Lines<'_> {
    pub(super) fn new(storage: Storage) -> Lines {
        Lines { storage, offset: 0, line: Vec::new() }
    }

    /// Refuses a file that has neither a book's header nor a position near its start.
    pub(super) fn check_start(&mut self) -> Result<(), Cause> {
        self.seek(0)?;
        while self.offset < MAX_PREAMBLE && self.advance()? {
            if is_start(&self.line) {
                return Ok(());
            }
        }
        Err(Cause::Malformed(FORMAT, Damage::NoHeading))
    }

    pub(super) fn len(&self) -> u64 {
        self.storage.len()
    }

    /// Goes to the first line that starts at or after `offset`.
    pub(super) fn seek(&mut self, offset: u64) -> Result<(), Cause> {
        self.offset = offset.saturating_sub(1);
        self.storage.seek(self.offset)?;
        if offset > 0 {
            self.advance()?;
        }
        Ok(())
    }

    pub(super) fn next_heading(&mut self) -> Result<Option<Heading>, Cause> {
        while self.advance()? {
            // Most lines are moves, and their first byte shows it.
            if !self.line.first().is_some_and(u8::is_ascii_digit)
                && let Some(sfen) = text_of(&self.line).strip_prefix(POSITION)
            {
                let start = self.offset - self.line.len() as u64;
                return Ok(Some(Heading { key: key_of(sfen), start, moves: self.offset }));
            }
        }
        Ok(None)
    }

    /// Passes on each line up to the next position.
    pub(super) fn read_moves(&mut self, mut each: impl FnMut(&str)) -> Result<(), Cause> {
        while self.advance()? && !text_of(&self.line).starts_with(POSITION) {
            each(text_of(&self.line));
        }
        Ok(())
    }

    /// The next line, trimmed and whole. One that is not UTF-8 is taken for Shift_JIS.
    pub(super) fn next_line(&mut self) -> Result<Option<Cow<'_, str>>, Cause> {
        Ok(self.advance()?.then(|| match str::from_utf8(&self.line) {
            Ok(line) => line.trim_start_matches('\u{feff}').trim().into(),
            Err(_) => encoding_rs::SHIFT_JIS.decode(self.line.trim_ascii()).0,
        }))
    }

    /// Reads the next line, with its end. Returns whether there was one.
    fn advance(&mut self) -> Result<bool, Cause> {
        self.line.clear();
        let reader = self.storage.reader();
        loop {
            let buffer = reader.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let len = end.map_or(buffer.len(), |end| end + 1);
            self.line.extend_from_slice(&buffer[..len]);
            reader.consume(len);
            self.offset += len as u64;
            if self.line.len() > MAX_LINE {
                return Err(Cause::Malformed(FORMAT, Damage::LongLine(MAX_LINE)));
            } else if end.is_some() || len == 0 {
                return Ok(!self.line.is_empty());
            }
        }
    }
}
