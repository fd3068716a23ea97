//! A review as JSON, as a page, as an annotated record and as a summary.

mod annotate;
mod index;
mod json;
pub(crate) mod overview;
pub(crate) mod page;
mod phrases;
mod summary;

pub use index::Index;
pub use json::NotatedLine;
pub use summary::{Emphasis, Summary};
