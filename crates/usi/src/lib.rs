#![doc = include_str!("../README.md")]

mod book;
mod command;
mod input;
mod options;
mod reply;
mod resources;
mod session;
mod work;

#[doc(hidden)]
pub use book::{Book, BookError, BookMove};
pub use session::Session;
