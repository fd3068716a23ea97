#![doc = include_str!("../README.md")]

mod error;
mod formats;
mod lookup;
pub mod rotation;

pub use error::{BookError, Cause, Damage};
pub use formats::BookFormat;
pub use lookup::{Book, BookMove};
