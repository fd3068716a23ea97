#![doc = include_str!("../README.md")]

mod book;
mod games;
mod method;
mod provenance;
mod report;
mod review;
mod trial;
mod turn;

pub use games::{Deck, Index};
pub use method::{Analyst, Effort, Finding, Job, NoMoves, Pass, Reviewer};
pub use provenance::Provenance;
pub use report::{Emphasis, NotatedLine, Puzzle, Summary, book_page, is_analysis, page_from_json};
pub use review::{Review, Totals};
pub use trial::Trial;
pub use turn::{Grade, Turn};
pub use yomisuji_words::{Language, Words};
