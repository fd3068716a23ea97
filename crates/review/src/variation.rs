//! A line of play with its value, whether the search or the mate solver found it.

use yomisuji_board::{Color, Move};
use yomisuji_search::{Bound, Ending, Line};

use crate::value::Value;

/// A line of play with its value. It displays as the value, after `≥` or `≤` if that is only a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub(crate) moves: Vec<Move>,
    pub(crate) value: Value,
    pub(crate) bound: Bound,
    pub(crate) ending: Option<Ending>,
    pub(crate) depth: u32,
}

impl Variation {
    /// A line that the search found for `side`.
    pub fn new(line: &Line, side: Color) -> Variation {
        let bound = match (line.bound(), side) {
            (Bound::Lower, Color::White) => Bound::Upper,
            (Bound::Upper, Color::White) => Bound::Lower,
            (bound, _) => bound,
        };
        let value = Value::new(line.score(), side);
        Variation { moves: line.moves().to_vec(), value, bound, ending: line.ending(), depth: line.depth() }
    }

    /// A line that the rules decide.
    pub(crate) fn proved(moves: &[Move], winner: Option<Color>, ending: Ending) -> Variation {
        let value = winner
            .map_or(Value::Estimate { cp: 0 }, |winner| Value::Win { plies: moves.len() as u32, winner });
        Variation { moves: moves.to_vec(), value, bound: Bound::Exact, ending: Some(ending), depth: 0 }
    }

    /// The moves. There are none if the game is over, or is won by declaring now.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What the line is worth.
    pub fn value(&self) -> Value {
        self.value
    }

    /// Whether the value is exact. Like the value, a bound is from Black's side.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// How the line ends, or `None` for a bound.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The depth of the search, or 0 if there was none.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub(crate) fn starts_with(&self, mv: Move) -> bool {
        self.moves.first() == Some(&mv)
    }

    /// The same line from one move earlier.
    pub(crate) fn preceded_by(&self, mv: Move) -> Variation {
        let value = match self.value {
            Value::Win { plies, winner } => Value::Win { plies: plies + 1, winner },
            estimate => estimate,
        };
        Variation { moves: [&[mv], &self.moves[..]].concat(), value, ..*self }
    }

    /// The proof of a win, unless this line wins sooner.
    pub(crate) fn or_proof(self, proof: Option<&Variation>, winner: Color) -> Variation {
        proof.filter(|proof| !self.value.beats(proof.value, winner)).cloned().unwrap_or(self)
    }
}

impl std::fmt::Display for Variation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sign = match self.bound {
            Bound::Exact => "",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
        };
        f.pad(&format!("{sign}{}", self.value))
    }
}
