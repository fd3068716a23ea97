//! Why a network cannot be loaded.

use std::io;

use thiserror::Error;

/// Why a network cannot be loaded.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read, or there is no memory for it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not start as any network does.
    #[error("not a network file")]
    NotANetwork,
    /// The file is a network of a kind that is not supported.
    #[error("unsupported network: {0}")]
    Unsupported(String),
    /// The file is cut short, or its parts do not agree.
    #[error("damaged network file: {0}")]
    Damaged(String),
    /// A setting, the caller's or the folder's, is wrong for the network, or one that it needs is lacking.
    #[error("{0}")]
    Settings(String),
}
