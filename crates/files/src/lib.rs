#![doc = include_str!("../README.md")]

mod atomic;
mod error;
mod output;
mod resume;
mod seal;
mod writer;

pub use error::{Error, Obstacle};
pub use output::{Output, Written};
pub use resume::{difference, open_to_extend};
pub use seal::{Placement, Seal};
pub use writer::Writer;
