//! What can go wrong before a search starts.

use std::io;

use thiserror::Error;
use yomisuji_board::{Color, Move};

/// The size of the largest table, in megabytes.
pub(crate) const MAX_MEGABYTES: usize = 1 << 20;

/// Why a solver cannot have the memory asked for.
#[derive(Debug, Error)]
pub enum MemoryError {
    /// The size is 0, or above [`Solver::MAX_MEGABYTES`](crate::Solver::MAX_MEGABYTES).
    #[error("the mate table takes from 1 to {MAX_MEGABYTES} MB, not {0}")]
    OutOfRange(usize),
    /// The system refused this many megabytes.
    #[error("cannot allocate {0} MB for the mate table")]
    Refused(usize, #[source] io::Error),
}

/// Why a position is not a mate problem.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ProblemError {
    /// This side is to move and not in check, and the other side has no king.
    #[error("{0} is to move, but {other} has no king to mate", other = !*.0)]
    NoKing(Color),
    /// This side was to defend first, but is not in check.
    #[error("{0} is not in check, so cannot start as the defender")]
    NotInCheck(Color),
    /// This side is in check and has no legal move.
    #[error("{0} is checkmated already")]
    Checkmated(Color),
    /// A move of the author's solution is illegal. Its number counts from 1.
    #[error("move {0} ({1}) is illegal")]
    IllegalMove(usize, Move),
    /// The position after more moves than there are was asked for.
    #[error("ply {ply} is past the end: the last move is number {plies}")]
    PastTheEnd {
        /// The number of moves that was asked for.
        ply: usize,
        /// The number of moves that there are.
        plies: usize,
    },
}
