#![doc = include_str!("../README.md")]

mod error;
mod method;
mod report;
mod review;
#[cfg(feature = "site")]
#[doc(hidden)]
pub mod site;
mod turn;
mod value;
mod variation;

pub use error::Error;
pub use method::{Analyst, Effort, Finding, Job, Pass, Reviewer};
pub use report::{Emphasis, Index, Summary, VariationJson};
pub use review::{Review, Totals};
pub use turn::{Grade, Turn};
pub use value::Value;
pub use variation::Variation;
pub use yomisuji_words::{Language, Words};
