//! "What if I had played this?"

use serde::{Serialize, Serializer};
use yomisuji_board::Position;
use yomisuji_coach::Reason;
use yomisuji_record::Notation;
use yomisuji_words::Words;

use crate::report::{Bilingual, JudgementJson, Phrases};
use crate::turn::Turn;

/// A move that [was tried](crate::Analyst::try_move) in a position. It serialises with the fields `move`, `notation`,
/// `loss`, `grade`, `best`, `after` and `reasons` of a move in a review's JSON.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(crate) position: Position,
    pub(crate) turn: Turn,
}

impl Trial {
    /// The move with its loss, its grade, its refutation and the best line.
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// Why the move is bad, if it has a grade.
    pub fn reasons(&self) -> Vec<Reason> {
        self.turn.reasons(&self.position)
    }

    /// The verdict as lines of text, as a review's summary gives it.
    pub fn text(&self, words: &Words, notation: Notation) -> String {
        let phrases = Phrases::brief(words, notation, &self.position, &self.turn);
        let verdict = match self.turn.grade() {
            Some(grade) => grade.name(),
            None if self.turn.agrees() => "agrees",
            None => "trial-playable",
        };
        let played = notation.one(&self.position, self.turn.played);
        let score = words.format("trial-score", &[("score", &self.turn.after.value())]);
        let heading = format!("{played}  {}: {}{score}", words.get(verdict), phrases.fall());
        let better = (!self.turn.agrees()).then(|| phrases.better());
        let lines = [heading].into_iter().chain(phrases.reasons()).chain(better).chain(phrases.refutation());
        Vec::from_iter(lines).join("\n  ")
    }
}

impl Serialize for Trial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JudgementJson::new(&self.position, &self.turn, &Bilingual::new()).serialize(serializer)
    }
}
