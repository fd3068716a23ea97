//! What the site shares with the page. With this, jobs and findings can be serialised too. None of it is stable.

use serde::Serialize;

pub use crate::report::overview::{REASON_NAMES, handicap, reason_name};
use crate::{Language, Review};

/// The questions of the page's quiz.
pub fn puzzles(review: &Review) -> impl Serialize + use<> {
    review.puzzles()
}

/// [`Review::html`], from the review's JSON and its [`puzzles`].
pub fn page(review: &impl Serialize, puzzles: &impl Serialize, language: Language) -> String {
    crate::report::page::review_page(review, puzzles, language)
}

/// TODO(lead): `Move` has a serde form.
pub mod moves {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use yomisuji_board::Move;

    /// Writes them.
    pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
        moves.serialize(serializer)
    }

    /// Reads them.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
        Vec::deserialize(deserializer)
    }
}
