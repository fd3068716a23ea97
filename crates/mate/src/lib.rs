#![doc = include_str!("../README.md")]

mod dfpn;
mod error;
mod hand;
mod key;
mod limits;
mod line;
mod monitor;
mod path;
mod solution;
mod solver;
mod tt;
mod value;

pub use error::MemoryError;
pub use limits::Limits;
pub use solution::{Answer, Mate, Progress, Reason, Solution};
pub use solver::Solver;
