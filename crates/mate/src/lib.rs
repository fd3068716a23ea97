#![doc = include_str!("../README.md")]

mod dfpn;
mod error;
mod hand;
#[cfg(feature = "serde")]
mod json;
mod key;
mod limits;
mod monitor;
mod path;
mod problem;
mod setup;
mod shortest;
mod solution;
mod solver;
mod study;
mod tt;
mod value;

pub use error::{MemoryError, ProblemError};
pub use limits::Limits;
pub use problem::{Framing, Problem};
pub use solution::{Answer, Mate, Solution, SolverStatus, Unsolved};
pub use solver::Solver;
pub use study::{
    Attempt, Audit, Comparison, ComposedMate, Flaw, FlawKind, Refutation, Report, Study, Variation,
};
