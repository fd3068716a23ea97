//! Kakinoki's formats: KIF, KI2 and BOD. One reader takes all three, and the moves that people paste.

mod board;
mod fields;
mod header;
mod kind;
mod read;
mod split;
mod token;
mod write;

pub use board::diagram;
pub(crate) use kind::recognizes;
pub(crate) use read::read;
pub(crate) use write::{write_bod, write_ki2, write_kif};
