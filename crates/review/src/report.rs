//! A review as JSON, as a page, as an annotated record and as a summary.

mod annotate;
mod json;
mod openings;
pub(crate) mod overview;
pub(crate) mod page;
mod phrases;
mod summary;
mod text;

pub(crate) use annotate::better_lines;
pub use annotate::is_analysis;
pub use json::NotatedLine;
pub(crate) use json::{JudgementJson, ReasonJson, rounded};
pub use page::{Puzzle, book_page, page_from_json};
pub(crate) use phrases::Phrases;
pub use summary::{Emphasis, Summary};
pub(crate) use text::{Bilingual, Text};
