#![doc = include_str!("../README.md")]

mod clock;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod input;
mod job;
mod options;
mod output;
pub mod protocol;
mod session;
mod setup;
mod tools;

pub use options::{ENTERING_KING_RULES, network_warnings};
pub use session::{InlineSession, Session};
