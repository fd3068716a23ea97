#![doc = include_str!("../README.md")]

mod coach;
mod errors;
mod words;

pub use errors::{Worded, explain};
pub use words::{Language, Words};
