//! Why a review could not start.

/// Why a review could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The record's main line has no legal move.
    #[error("it has no moves to review")]
    NoMoves,
    /// The search's table could not be made.
    #[error(transparent)]
    Search(#[from] yomisuji_search::ResourceError),
}
