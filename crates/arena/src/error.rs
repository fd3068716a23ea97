//! What can go wrong.

use std::path::{Path, PathBuf};

/// Why a game, a match or a tune could not go on. What a contestant does wrong in a game is no error, but
/// a [`Fault`](crate::Fault).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written, is damaged, or is not what was asked for.
    #[error("cannot {action} {}: {reason}", path.display())]
    #[non_exhaustive]
    File {
        /// What was tried, such as `read the record`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What is wrong with the file.
        reason: String,
    },
    /// A setting is malformed or out of range.
    #[error("{0}")]
    Setting(String),
    /// A contestant cannot be started, set up or reached.
    #[error("{0}")]
    Contestant(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn file(action: &'static str, path: &Path, reason: impl ToString) -> Error {
        Error::File { action, path: path.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn setting(rule: impl ToString) -> Error {
        Error::Setting(rule.to_string())
    }
}

/// Refuses a setting unless `holds`.
pub(crate) fn require(holds: bool, rule: impl ToString) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::setting(rule)) }
}
