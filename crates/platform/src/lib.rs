#![doc = include_str!("../README.md")]

mod memory;
mod prefetch;

pub use memory::{ZeroedSlice, available_memory};
pub use prefetch::prefetch;
pub use web_time::Instant;
