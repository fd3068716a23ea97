//! Why a network cannot be found, unpacked, downloaded or installed.

use std::io;
use std::path::PathBuf;

use thiserror::Error;
use yomisuji_eval::NetworkError;

use crate::MAX_BYTES;

/// Why a network cannot be found, unpacked, downloaded or installed. The store is then as it was.
#[derive(Debug, Error)]
pub enum Error {
    /// The network's files cannot be read or loaded.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The archive cannot be unpacked.
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// The download failed, or is not what was published.
    #[error(transparent)]
    Download(#[from] DownloadError),
    /// This file or folder of the store cannot be written.
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    /// The archive or folder holds no network.
    #[error("it holds no network: no nn.bin, and no .ynn file")]
    NoNetwork,
    /// The archive or folder holds all of these networks.
    #[error("it holds several networks, so unpack it and name one of them: {}", .0.join(", "))]
    SeveralNetworks(Vec<String>),
    /// A download, a file or the contents of an archive would pass [`MAX_BYTES`].
    #[error("it is over the limit of {} GiB", MAX_BYTES >> 30)]
    TooLarge,
    /// This cannot be the name of an installed network.
    #[error("`{0}` cannot be the name of a network")]
    BadName(String),
    /// A different network has this name.
    #[error("another network is installed as `{0}`: remove that one, or give this one another name")]
    NameTaken(String),
    /// This folder has the network's name, but is damaged or was not made by a store.
    #[error("{0} is in the way, and is no installed network that loads: move or delete that folder")]
    InTheWay(PathBuf),
    /// No network has this name.
    #[error("no network is installed as `{0}`: `yomisuji network list` shows those that are")]
    NotInstalled(String),
    /// The network of this name is built in or bundled.
    #[error("`{0}` comes with the engine, and cannot be removed")]
    NotRemovable(String),
    /// The network of this name was chosen, but is no longer there.
    #[error("the network in use, `{0}`, is gone: choose another with `yomisuji network use`")]
    ChoiceGone(String),
    /// This file of the store cannot be understood.
    #[error("{0} is damaged, or is from a later release")]
    BadRecord(PathBuf),
    /// The user has no home folder to keep networks in.
    #[error("there is no folder for networks: name one in the variable YOMISUJI_DATA")]
    NoFolder,
}

/// Why an archive cannot be unpacked. A `String` is the library's account, in English, unless it says otherwise.
#[derive(Debug, Error)]
pub enum ArchiveError {
    /// The archive is cut short, damaged, encrypted or packed by a rare method.
    #[error("cannot unpack it ({0}): if it is whole, unpack it with another program and name the folder")]
    Unreadable(String),
    /// The entry of this name leads out of the archive's folder, as none in an honest archive does.
    #[error("its entry `{0}` leads out of the archive")]
    Escapes(String),
}

/// Why a download is of no use.
#[derive(Debug, Error)]
pub enum DownloadError {
    /// This is no `http` or `https` address of a file.
    #[error("`{0}` is not an http or https address")]
    BadAddress(String),
    /// The server answered with this status.
    #[error("the server answered with status {0}")]
    Status(u16),
    /// The server's redirects lead nowhere.
    #[error("the server's redirects do not lead to a file")]
    Redirects,
    /// No connection could be made, for this reason, which is in English.
    #[error("cannot connect ({0})")]
    Connection(String),
    /// The connection broke or stalled after this many bytes.
    #[error("the connection broke after {0} bytes")]
    Cut(u64),
    /// A file is not the one that was published.
    #[error("the SHA-256 of {file} is {found}, not {expected}")]
    Hash {
        /// The file's name.
        file: String,
        /// The published hash.
        expected: String,
        /// The hash of what came.
        found: String,
    },
    /// The network loads, but not as its author meant.
    #[error("it gives the start position the value {found}, not {expected}")]
    StartValue {
        /// The known value.
        expected: i32,
        /// The value that this engine computes.
        found: i32,
    },
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Error {
        Error::Network(cause.into())
    }
}

impl From<yomisuji_files::Error> for Error {
    fn from(error: yomisuji_files::Error) -> Error {
        match error {
            yomisuji_files::Error::Io { path, cause } => Error::Write(path, cause),
            yomisuji_files::Error::Taken { path, .. } => {
                Error::Write(path, io::ErrorKind::AlreadyExists.into())
            }
        }
    }
}
