//! Why a file was not written.

use std::io;
use std::path::{Path, PathBuf};

/// Why a file was not written. Whatever had its name is unchanged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The name belongs to a file or folder that must be kept.
    #[error("{}: {obstacle}, so it is left alone: give the output another name, or move that file away", path.display())]
    Taken {
        /// The path that is taken.
        path: PathBuf,
        /// Why what is there must be kept.
        obstacle: Obstacle,
    },
    /// The operating system refused the write.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}

/// Why an existing file must be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// The file is an input of the command.
    #[error("it is an input")]
    Input,
    /// The name is that of a folder, a device or the like.
    #[error("it is not an ordinary file")]
    NotAFile,
    /// Nothing shows that the file is an earlier output.
    #[error("it exists already")]
    Exists,
    /// The file is an earlier output, but it has changed since it was written.
    #[error("it has been edited")]
    Edited,
    /// The file is an earlier output about another game, problem or run.
    #[error("it is of another game, problem or run")]
    OtherSubject,
    /// The file is another output of the same command.
    #[error("this command has just written it")]
    JustWritten,
    /// Another file has the name that the output's seal needs.
    #[error("a file that is no seal has its name with `.seal` added")]
    SealTaken,
    /// The file is read-only, or it has a hard link that would keep the old contents.
    #[error("it is read-only or has a hard link")]
    Protected,
}
