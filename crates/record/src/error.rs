//! Why a record, a move or an edit was refused.

use std::{fmt, io};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What went wrong, and on which line of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read.
    Io,
    /// The text is not what its format allows.
    Syntax,
    /// The starting position cannot exist.
    Position,
    /// A move breaks the rules, or follows the end of the game.
    IllegalMove,
    /// More than one piece fits a move's text.
    AmbiguousMove,
    /// One game was asked for, and the input holds more.
    SeveralGames,
    /// A limit of size or depth was passed.
    Limit,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, line: None, message: message.to_string() }
    }

    /// Says that some text, which is quoted, is malformed.
    pub(crate) fn syntax(text: &str, complaint: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Syntax, format_args!("`{}` {complaint}", excerpt(text)))
    }

    /// Says that a move has the wrong number, as it does where a line is missing.
    pub(crate) fn misnumbered(number: u32, expected: u32) -> Error {
        Error::new(ErrorKind::Syntax, format_args!("move {number} stands where move {expected} should"))
    }

    /// Names the line, unless one is named already.
    pub(crate) fn at(mut self, line: usize) -> Error {
        self.line.get_or_insert(line);
        self
    }

    /// Adds what was done about the fault.
    pub(crate) fn and(mut self, remedy: &str) -> Error {
        self.message.extend(["; ", remedy]);
        self
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input that holds the fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::new(ErrorKind::Io, error)
    }
}

/// The start of some text, short and safe enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(40).collect()
}
