//! A review as JSON, as a page, as an annotated record and as a summary.

mod annotate;
mod index;
mod json;
mod overview;
mod page;
mod phrases;
mod summary;

pub use annotate::is_analysis;
pub use index::Index;
pub use json::NotatedLine;
pub use page::{Puzzle, page_from_json};
pub use summary::{Emphasis, Summary};
