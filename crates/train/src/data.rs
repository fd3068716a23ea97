//! Training data: where games start, playing and scoring them, and the files that hold them.

pub(crate) mod game;
mod hcpe;
pub(crate) mod import;
pub(crate) mod opening;
pub(crate) mod pool;
pub(crate) mod psv;
pub(crate) mod rescore;
pub(crate) mod searcher;
pub(crate) mod selfplay;
pub(crate) mod shard;
pub(crate) mod starts;
