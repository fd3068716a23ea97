//! Portable Shogi Notation, as Shogidokoro saves it and as Western collections have it. It is read, and not written.

mod read;
mod split;
mod tags;
mod western;

pub(crate) use read::read;
pub(crate) use split::starts_with_tag;
pub(crate) use western::{is_play, starts_with_move};
