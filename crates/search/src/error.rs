//! Why an engine cannot have what it was asked for.

use thiserror::Error;

/// Why an engine cannot be resized. It then keeps what it had.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ResourceError {
    /// The number of threads is not from 1 to 1,024.
    #[error("the number of threads must be from 1 to 1024")]
    Threads,
    /// The table's size is 0.
    #[error("the table needs at least 1 MB")]
    EmptyTable,
    /// The system does not have this many megabytes to give.
    #[error("cannot allocate {0} MB: not enough memory")]
    Memory(usize),
    /// The system will not run this many threads.
    #[error("the system will not give {0} threads")]
    ThreadsRefused(usize),
}
