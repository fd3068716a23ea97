#![doc = include_str!("../README.md")]

mod clock;
mod memory;
mod prefetch;

pub use clock::{Clock, Instant};
pub use memory::{ZeroedSlice, available_memory};
pub use prefetch::prefetch;
