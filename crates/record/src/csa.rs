//! The Computer Shogi Association's format, versions 1 to 3.0, and the logs of its server protocol.

pub(crate) mod codes;
mod position;
mod read;
mod split;
mod write;

pub(crate) use read::read;
pub(crate) use split::recognizes;
pub(crate) use write::write;
