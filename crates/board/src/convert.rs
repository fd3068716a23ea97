//! Positions and moves as text, and as the types of other crates.

mod diagram;
mod interop;
#[cfg(feature = "serde")]
mod serde;
mod sfen;
