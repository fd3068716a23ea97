//! Why a book cannot be read.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

/// Why a book cannot be read. It displays as the path and the cause.
#[derive(Debug, Error)]
#[error("{}{cause}", path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
pub struct BookError {
    pub(super) path: Option<PathBuf>,
    pub(super) cause: Cause,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not {format}: {reason}")]
    Malformed { format: &'static str, reason: String },
    #[error("{format} may have at most {} MiB", limit >> 20)]
    TooLarge { format: &'static str, limit: u64 },
    #[error("a text book over {} MiB must have its positions sorted by SFEN", .0 >> 20)]
    NotSorted(u64),
    #[error("it has changed since it was opened")]
    Changed,
}

impl Cause {
    pub(super) fn malformed(format: &'static str, reason: impl ToString) -> Cause {
        Cause::Malformed { format, reason: reason.to_string() }
    }
}
