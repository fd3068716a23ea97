//! The rules: which moves are legal, and how a game ends.

mod credit;
mod legality;
mod outcome;

pub use self::outcome::{EnteringKingRule, Outcome, Rules};
