#![doc = include_str!("../README.md")]

mod opening;
mod phase;
mod reason;

pub use opening::{Castle, Opening, Strategy};
pub use phase::Phase;
pub use reason::{Case, Course, Fact, Fork, Mate, Reason, Tactic, Trade, is_hard_to_find};
