#![doc = include_str!("../README.md")]

mod method;
mod report;
mod review;
mod turn;

pub use method::{Analyst, Effort, Finding, Job, NoMoves, Pass, Reviewer};
pub use report::{Emphasis, Index, NotatedLine, Puzzle, Summary, is_analysis, page_from_json};
pub use review::{Review, Totals};
pub use turn::{Grade, Turn};
pub use yomisuji_words::{Language, Words};
