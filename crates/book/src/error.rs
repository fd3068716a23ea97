//! Why a book cannot be read.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::BookFormat;

/// Why a book cannot be read. It displays as the path and the cause.
#[derive(Debug, Error)]
#[error("{}{cause}", path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
pub struct BookError {
    pub(crate) path: Option<PathBuf>,
    pub(crate) cause: Cause,
}

impl BookError {
    /// The book's file, unless it was read from memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What went wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

/// The cause of a [`BookError`].
#[derive(Debug, Error)]
pub enum Cause {
    /// The operating system refused the read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file is not a book of this format.
    #[error("it is not {0}: {1}")]
    Malformed(BookFormat, Damage),
    /// A book of this format may have at most this many bytes.
    #[error("{} may have at most {} MiB", .0, .1 >> 20)]
    TooLarge(BookFormat, u64),
    /// A text book of more than this many bytes is not in order.
    #[error("a text book over {} MiB must have its positions sorted by SFEN", .0 >> 20)]
    NotSorted(u64),
    /// The file was saved again while it was in use.
    #[error("it has changed since it was opened")]
    Changed,
}

/// What shows that a file is not a book.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    /// A text has neither a book's header nor a position near its start.
    #[error("no line near its start begins with `sfen`")]
    NoHeading,
    /// A line has more than this many bytes.
    #[error("a line is longer than the limit of {} KiB", .0 >> 10)]
    LongLine(usize),
    /// A binary book does not start as it must.
    #[error("it lacks the header")]
    NoHeader,
    /// The header has these flags, of which some are unknown.
    #[error("its flags {0:#x} are unknown")]
    Flags(u64),
    /// The file ends too early.
    #[error("it is cut short")]
    CutShort,
    /// An Apery book ends within a record.
    #[error("its size is no multiple of 16 bytes")]
    PartialRecord,
    /// Most of an Apery book's records hold no move.
    #[error("its records do not hold moves")]
    NoMoves,
    /// A ShogiGUI book is not a Protocol Buffers message of the right kind.
    #[error("its data cannot be decoded")]
    Undecodable,
    /// A ShogiGUI book has no states.
    #[error("it holds no positions")]
    NoPositions,
}
