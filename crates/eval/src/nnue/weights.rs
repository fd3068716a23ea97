//! The part of a network that threads share.

use super::layers::{Screlu, Stack};
use super::stacks::Selector;
use super::transformer::Transformer;

/// What turns the accumulators into an output.
pub(crate) enum Head {
    /// The head of Yomisuji's networks, whose output is in centipawns.
    Screlu(Screlu),
    /// The layer stacks of YaneuraOu's networks, and what chooses among them.
    Stacks(Vec<Stack>, Selector),
}

pub(crate) struct Weights {
    /// The architecture, for people.
    pub(crate) name: String,
    pub(crate) transformer: Transformer,
    pub(crate) head: Head,
}
