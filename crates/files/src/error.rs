//! Why a file was not written.

use std::io;
use std::path::{Path, PathBuf};

/// Why a file was not written. Whatever had its name is unchanged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The name belongs to something that must be kept.
    #[error("{}: {obstacle}, so it is left alone: {}", path.display(), Error::ADVICE)]
    Taken {
        /// The name.
        path: PathBuf,
        /// Why it must be kept.
        obstacle: Obstacle,
    },
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl Error {
    /// What to do about a name that is taken.
    pub const ADVICE: &str = "give the output another name, or move that file away";

    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}

/// Why an existing file must be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// The command reads it.
    #[error("it is an input")]
    Input,
    /// It is a folder, a device or the like.
    #[error("it is not an ordinary file")]
    NotAFile,
    /// Nothing shows that it is an earlier output.
    #[error("it exists already")]
    Exists,
    /// We wrote it, and it has changed since.
    #[error("it has been edited")]
    Edited,
    /// We wrote it about something else.
    #[error("it is of another game, problem or run")]
    OtherSubject,
    /// It is another output of the same command.
    #[error("this command has just written it")]
    JustWritten,
    /// Some other file has the name that its seal needs.
    #[error("a file that is no seal has its name with `.seal` added")]
    SealTaken,
    /// It is read-only, or it has a hard link, from which replacing it would part it.
    #[error("it is read-only or has a hard link")]
    Protected,
}
