//! How a game is graded: [`Reviewer`] decides what to ask, and an [`Analyst`] answers.

mod analyst;
mod backup;
mod budget;
mod effort;
mod job;
mod practice;
mod probe;
mod proof;
mod reviewer;
mod tension;
mod verdict;

pub use analyst::Analyst;
pub use effort::Effort;
pub use job::{Finding, Job, Pass};
pub use reviewer::{NoMoves, Reviewer};
