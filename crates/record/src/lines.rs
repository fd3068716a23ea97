//! The lines of a text, with their numbers.

use crate::error::{Complaint, Error, Fault, Result};

/// The largest text of one game, in bytes.
pub(crate) const MAX_GAME_SIZE: usize = 16 << 20;
/// The most lines in one game. With [`MAX_GAME_SIZE`] it bounds the memory that a record takes.
pub(crate) const MAX_GAME_LINES: usize = 1_000_000;

/// A place in the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    offset: usize,
    /// From 1.
    pub(crate) line: usize,
}

impl Place {
    pub(crate) const START: Place = Place { offset: 0, line: 1 };
}

/// A line that is not blank, without the blanks at its ends.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) place: Place,
    pub(crate) text: &'a str,
}

impl Line<'_> {
    pub(crate) fn number(self) -> usize {
        self.place.line
    }

    /// An error that quotes the line.
    pub(crate) fn error(self, complaint: Complaint) -> Error {
        Error::syntax(self.text, complaint).at(self.number())
    }
}

/// Gives the lines from the start of one game on. They end in LF, CRLF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    start: Place,
    place: Place,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, start: Place) -> Lines<'a> {
        Lines { text, start, place: start }
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.place.offset..]
    }

    /// Leaves this line and those after it to be read again.
    pub(crate) fn put_back(&mut self, line: Line) {
        self.place = line.place;
    }

    /// Moves on by some bytes.
    pub(crate) fn advance(&mut self, bytes: usize) {
        self.place.line += line_ends(&self.rest()[..bytes]).count();
        self.place.offset += bytes;
    }

    /// The number of the first line taken that has this character.
    pub(crate) fn first_with(&self, c: char) -> Option<usize> {
        let (before, _) = self.text[self.start.offset..self.place.offset].split_once(c)?;
        Some(self.start.line + line_ends(before).count())
    }

    /// Moves to the next character that is not blank, and tells whether there is one.
    pub(crate) fn skip_blanks(&mut self) -> bool {
        let rest = self.rest();
        let blanks = &rest[..rest.len() - rest.trim_start_matches(is_blank).len()];
        match blanks {
            "\n" | "\r\n" => {
                self.place = Place { offset: self.place.offset + blanks.len(), line: self.place.line + 1 }
            }
            _ => self.advance(blanks.len()),
        }
        blanks.len() < rest.len()
    }

    /// Whether the game has grown too large. A reader then only looks for its end, and keeps none of its lines.
    pub(crate) fn is_oversized(&self) -> bool {
        self.place.offset - self.start.offset > MAX_GAME_SIZE
            || self.place.line - self.start.line > MAX_GAME_LINES
    }

    /// Refuses a game that is too large. It is called at the game's end, so that the next can be read.
    pub(crate) fn check_size(&self) -> Result<()> {
        if !self.is_oversized() {
            Ok(())
        } else if self.place.offset - self.start.offset > MAX_GAME_SIZE {
            Err(Fault::GameTooLarge(MAX_GAME_SIZE).at(self.start.line))
        } else {
            Err(Fault::TooManyLines(MAX_GAME_LINES).at(self.start.line))
        }
    }

    /// Whether the lines taken are all that the text has.
    pub(crate) fn are_all(&self) -> bool {
        self.start.offset == 0 && !self.clone().skip_blanks()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if !self.skip_blanks() {
            return None;
        }
        let (place, rest) = (self.place, self.rest());
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        self.place.offset += length;
        Some(Line { place, text: rest[..length].trim_end_matches(is_blank) })
    }
}

/// The offset of the last byte of each line break.
pub(crate) fn line_ends(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let is_end = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
    (0..bytes.len()).filter(is_end)
}

/// Spaces, and what editors leave unseen: DOS's end of file, padding, a byte-order mark, a space of no width.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1a' | '\0' | '\u{feff}' | '\u{200b}')
}
