#![doc = include_str!("../README.md")]

mod backup;
mod build;
mod check;
mod choices;
mod error;
mod formats;
mod graph;
mod grow;
mod key;
mod lookup;
mod omission;
pub mod rotation;
mod walk;

pub use build::{Builder, Selection};
pub use check::{Example, Findings, Sample};
pub use choices::{Branch, Candidate, Choices};
pub use error::{BookError, Cause, Damage};
pub use formats::{BookFormat, Reading};
pub use graph::notes::{Mark, Results};
pub use graph::{BookGraph, Counts, WIN};
pub use grow::{Grower, Growth, Job, SearchedMove};
pub use lookup::{Book, BookMove};
pub use omission::{Omission, Omissions};
