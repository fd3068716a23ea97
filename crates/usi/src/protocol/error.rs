//! Why a line is not a message of the protocol.

use thiserror::Error;

/// Why a line cannot be read. It displays as the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct ParseError(pub(super) String);
