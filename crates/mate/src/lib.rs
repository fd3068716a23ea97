#![doc = include_str!("../README.md")]

mod choice;
mod entry;
mod estimate;
mod horizon;
mod key;
mod limits;
mod line;
mod memory;
mod moves;
mod node;
mod path;
mod pieces;
mod search;
mod solution;
mod solver;
mod table;
mod value;
mod watch;

pub use limits::Limits;
pub use memory::MemoryError;
pub use solution::{Answer, Mate, Progress, Reason, Solution};
pub use solver::Solver;
