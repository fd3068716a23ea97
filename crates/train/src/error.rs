//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

/// Why a step of the pipeline failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder cannot be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is damaged, or is not what was asked for.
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
}

impl From<yomisuji_arena::Error> for Error {
    fn from(error: yomisuji_arena::Error) -> Error {
        match error {
            yomisuji_arena::Error::File { path, reason, .. } => Error::File { path, reason },
            other => Error::Setting(other.to_string()),
        }
    }
}

impl From<yomisuji_files::Error> for Error {
    fn from(error: yomisuji_files::Error) -> Error {
        match error {
            yomisuji_files::Error::Io { path, cause } => Error::Io { path, cause },
            yomisuji_files::Error::Taken { path, obstacle } => Error::File {
                path,
                reason: format!("{obstacle}, so it is left alone: {}", yomisuji_files::Error::ADVICE),
            },
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn file(path: &Path, reason: impl ToString) -> Error {
        Error::File { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// Refuses a setting unless `holds`.
pub(crate) fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Setting(rule.to_owned())) }
}
