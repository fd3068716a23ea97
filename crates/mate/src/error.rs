//! What can go wrong before a search starts.

use std::io;

use thiserror::Error;

/// The largest table.
pub(crate) const MAX_MEGABYTES: usize = 1 << 20;

/// Why a solver cannot have the memory asked for.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum MemoryError {
    /// The size is 0, or above [`Solver::MAX_MEGABYTES`](crate::Solver::MAX_MEGABYTES).
    #[error("the mate table takes from 1 to {MAX_MEGABYTES} MB, not {0}")]
    OutOfRange(usize),
    /// The system refused this many megabytes.
    #[error("cannot allocate {0} MB for the mate table")]
    Refused(usize, #[source] io::Error),
}
