//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

/// Why a step of the pipeline failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder cannot be read or written, is damaged, or is not what was asked for.
    #[error("{}: {reason}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A setting is out of range.
    #[error("{0}")]
    Setting(String),
    /// The data or the result of training cannot be used.
    #[error("{0}")]
    Training(String),
    /// A cluster's scheduler cannot be reached, or refuses a job.
    #[error("{0}")]
    Cluster(String),
    /// An output cannot be written, or would replace a file that must be kept.
    #[error(transparent)]
    Output(#[from] yomisuji_files::Error),
    /// A game or a match cannot be played.
    #[error(transparent)]
    Arena(#[from] yomisuji_arena::Error),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::file(path, cause)
    }

    pub(crate) fn file(path: &Path, reason: impl ToString) -> Error {
        Error::File { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// Refuses a setting unless `holds`.
pub(crate) fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Setting(rule.to_owned())) }
}
