//! Why a record, a move or an edit was refused.

mod complaint;
mod fault;

use std::{fmt, io};

use yomisuji_board::PositionError;

pub use self::complaint::Complaint;
pub use self::fault::Fault;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// An error or a warning: what went wrong, on which line of the input, and what was done about it.
///
/// ```
/// use yomisuji_record::{Fault, Record};
///
/// let error = "1 ７六歩(77)\n3 ２六歩(27)".parse::<Record>().unwrap_err();
/// assert!(matches!(error.fault(), Fault::MisnumberedMove { number: 3, expected: 2 }));
/// assert_eq!(error.to_string(), "line 2: move 3 stands where move 2 should");
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    fault: Box<Fault>,
    line: Option<usize>,
    remedy: Option<Remedy>,
}

/// What a reader did about a fault that did not stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It ignored the faulty text.
    PassedOver,
    /// It kept the rest of the branch as a comment.
    KeptAsComment,
}

impl Error {
    /// An error that quotes some text.
    pub(crate) fn syntax(text: &str, complaint: Complaint) -> Error {
        Fault::Text(excerpt(text), complaint).into()
    }

    /// Names the line, unless one is named already.
    pub(crate) fn at(mut self, line: usize) -> Error {
        self.line.get_or_insert(line);
        self
    }

    /// Adds what was done about the fault.
    pub(crate) fn and(self, remedy: Remedy) -> Error {
        Error { remedy: Some(remedy), ..self }
    }

    /// What exactly is wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// What the reader did with the faulty text, if it went on reading.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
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
        let remedy = match self.remedy {
            None => "",
            Some(Remedy::PassedOver) => ", and is passed over",
            Some(Remedy::KeptAsComment) => "; the rest of that branch is kept as a comment",
        };
        write!(f, "{}{remedy}", self.fault)
    }
}

impl std::error::Error for Error {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error { fault: Box::new(fault), line: None, remedy: None }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Fault::Io(error.into()).into()
    }
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Error {
        Fault::Position(error).into()
    }
}

/// The start of some text, short and safe enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(40).collect()
}
