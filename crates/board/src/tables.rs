//! Look-up tables, all computed at compile time.

pub(crate) mod attacks;
pub(crate) mod zobrist;
