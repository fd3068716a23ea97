#![doc = include_str!("../README.md")]

mod book;
mod command;
#[cfg(fuzzing)]
pub mod fuzzing;
mod input;
mod options;
pub mod protocol;
mod reply;
mod resources;
mod session;
mod work;

pub use session::Session;
