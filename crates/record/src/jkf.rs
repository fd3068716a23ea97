//! JSON Kifu Format.

mod read;
mod schema;
mod write;

pub(crate) use read::{read, recognizes};
pub(crate) use write::write;
