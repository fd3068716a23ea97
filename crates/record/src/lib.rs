#![doc = include_str!("../README.md")]

mod clues;
mod csa;
mod cursor;
mod error;
mod file;
mod format;
mod handicap;
mod jkf;
mod kakinoki;
mod lines;
mod node;
pub mod notation;
mod read;
mod record;
mod setup;
mod summary;
mod termination;
mod time;
mod usi;
mod walk;
mod write;

pub use error::{Error, ErrorKind};
pub use file::{Encoding, RecordFile};
pub use format::Format;
pub use kakinoki::diagram;
pub use node::{Node, NodeId};
pub use notation::Notation;
pub use read::Records;
pub use record::Record;
pub use termination::{Foul, Reason, Termination};
