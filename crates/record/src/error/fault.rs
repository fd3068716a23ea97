//! The faults of records, moves and edits.

use std::io;
use std::sync::Arc;

use yomisuji_board::{MoveError, PositionError};

use super::{Complaint, Error};

/// What exactly an [`Error`] found wrong. Each `String` is a short excerpt of the input.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    /// The input could not be read.
    #[error("{0}")]
    Io(Arc<io::Error>),
    /// The input has nothing but blanks.
    #[error("it is empty")]
    Empty,
    /// The input is in none of the formats.
    #[error("this is not KIF, KI2, CSA, JKF, PSN or a USI position: it has no moves and no position")]
    NotARecord,
    /// A game of CSA or USI has only names or titles.
    #[error("the game has no moves and no position")]
    NoMoves,
    /// Some bytes cannot be decoded, and U+FFFD stands in their place.
    #[error("some bytes are not text in the file's encoding, and are replaced")]
    BadBytes,
    /// One game was asked for, and another follows it.
    #[error("a second game begins here")]
    SecondGame,
    /// A line of play has two endings that differ.
    #[error("a second ending follows the end of the game")]
    SecondEnding,
    /// A comment of PSN is never closed.
    #[error("the comment that begins here has no closing brace")]
    OpenComment,
    /// This text is not what its format allows there.
    #[error("`{0}` {1}")]
    Text(String, Complaint),
    /// A move has the wrong number, as it does where a line is missing.
    #[error("move {number} stands where move {expected} should")]
    MisnumberedMove {
        /// The number that is written.
        number: u32,
        /// The number of the next move.
        expected: u32,
    },
    /// A branch replaces the move of this number, which its line does not have.
    #[error("a branch starts at move {0}, which the line before it does not reach")]
    StrayBranch(u32),
    /// A rank of a diagram cannot be read.
    #[error("a rank of the diagram must have nine squares, each `・` or a piece")]
    BadRank,
    /// A rank of a diagram has the wrong number at its right.
    #[error("rank {number} of the diagram stands where rank {expected} should")]
    MisnumberedRank {
        /// The number that is written.
        number: u8,
        /// The rank's place in the diagram.
        expected: u8,
    },
    /// A diagram has this many ranks.
    #[error("the diagram has {0} ranks, not 9")]
    RankCount(usize),
    /// The text is not JSON, or lacks the structure of JKF.
    #[error("this is not JKF: {}", without_place(error))]
    Json {
        /// What the parser found.
        error: Arc<serde_json::Error>,
        /// The text that ends where the parser stopped.
        near: String,
    },
    /// The starting position of a JKF has a value that JKF does not define.
    #[error("`initial` has an unknown piece or colour")]
    BadJkfStart,
    /// The move of this number in a JKF has a value that JKF does not define.
    #[error("move {0} has an unknown piece, square or colour")]
    BadJkfMove(u32),
    /// The starting position cannot be read, or cannot exist.
    #[error("{0}")]
    Position(PositionError),
    /// No handicap has this name.
    #[error("the handicap `{0}` is unknown and has no diagram")]
    UnknownHandicap(String),
    /// A move breaks the rules.
    #[error("move {number} ({text}) is illegal{}", cause.map(|cause| format!(": {cause}")).unwrap_or_default())]
    IllegalMove {
        /// The move's number.
        number: u32,
        /// The move as it was written.
        text: String,
        /// The rule that it breaks, if that is known.
        cause: Option<MoveError>,
    },
    /// An illegal move is not the last of its line.
    #[error("move {number} ({text}) is illegal, and more moves follow it")]
    MoveAfterFoul {
        /// The illegal move's number.
        number: u32,
        /// The illegal move as it was written.
        text: String,
    },
    /// A move follows an ending.
    #[error("a move follows the end of the game")]
    MoveAfterEnd,
    /// More than one piece fits this move.
    #[error("`{0}` does not say which of the pieces moves")]
    AmbiguousMove(String),
    /// The input has more than this many bytes.
    #[error("it is larger than the limit of {} MiB for a file", .0 >> 20)]
    FileTooLarge(usize),
    /// The text of a game has more than this many bytes.
    #[error("the game is larger than the limit of {} MiB", .0 >> 20)]
    GameTooLarge(usize),
    /// The text of a game has more than this many lines.
    #[error("the game has more lines than the limit of {0}")]
    TooManyLines(usize),
    /// A line of play has more than this many moves.
    #[error("more moves than the limit of {0}")]
    TooManyPlies(usize),
    /// All the lines of play together have more than this many moves.
    #[error("more moves in all branches than the limit of {0}")]
    TooManyNodes(usize),
    /// Branches are nested more deeply than this.
    #[error("more branches within branches than the limit of {0}")]
    BranchesTooDeep(usize),
}

impl Fault {
    /// The error of finding this fault on a line.
    pub(crate) fn at(self, line: usize) -> Error {
        Error::from(self).at(line)
    }

    /// Whether the tree of moves has no room for another.
    pub(crate) fn is_tree_full(&self) -> bool {
        matches!(self, Fault::TooManyPlies(_) | Fault::TooManyNodes(_) | Fault::BranchesTooDeep(_))
    }
}

/// The parser's message, cut short, and without its line, which counts from the part that it was given.
fn without_place(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().chars().take(120).collect()
}
