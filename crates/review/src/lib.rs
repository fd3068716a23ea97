#![doc = include_str!("../README.md")]

mod error;
mod method;
mod report;
mod review;
#[doc(hidden)]
pub mod site;
mod turn;

pub use error::Error;
pub use method::{Analyst, Effort, Finding, Job, Pass, Reviewer};
pub use report::{Emphasis, Index, NotatedLine, Summary};
pub use review::{Review, Totals};
pub use turn::{Grade, Turn};
pub use yomisuji_words::{Language, Words};
