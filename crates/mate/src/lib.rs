#![doc = include_str!("../README.md")]

mod entry;
mod estimate;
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

#[inline(always)]
pub(crate) fn p(i: usize) -> u32 {
    [1, 0, 0, 4, 4, 1, 1, 2, 2, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 2][i]
}
