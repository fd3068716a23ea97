#![doc = include_str!("../README.md")]

mod memory;
mod prefetch;
mod stamp;

pub use memory::{ZeroedSlice, available_memory};
pub use prefetch::prefetch;
pub use stamp::FileStamp;
pub use web_time::Instant;
