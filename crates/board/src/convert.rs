//! Positions and moves as text, as bytes, and as the types of other crates.

mod diagram;
mod interop;
mod packed;
#[cfg(feature = "serde")]
mod serde;
mod sfen;

pub use self::packed::PackedSfen;
