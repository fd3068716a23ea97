//! A review as JSON, as a page, as an annotated record and as a summary.

mod annotate;
mod index;
mod json;
mod openings;
mod overview;
mod page;
mod phrases;
mod summary;
mod text;

pub(crate) use annotate::better_lines;
pub use annotate::is_analysis;
pub use index::Index;
pub(crate) use json::JudgementJson;
pub use json::NotatedLine;
pub use page::{Puzzle, page_from_json};
pub(crate) use phrases::Phrases;
pub use summary::{Emphasis, Summary};
pub(crate) use text::Bilingual;
