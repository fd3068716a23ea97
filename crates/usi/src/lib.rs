#![doc = include_str!("../README.md")]

mod book;

#[doc(hidden)]
pub use book::{Book, BookError, BookMove};
