//! A line of play with its value, whether the search or the mate solver found it.

use serde::Serialize;
use yomisuji_board::{Color, Move, Position};
use yomisuji_search::{Bound, Ending, Line};

use crate::notation;
use crate::value::{Value, rounded};

#[derive(Clone, Debug)]
pub struct Variation {
    pub moves: Vec<Move>,
    pub value: Value,
    /// Like the value, from Black's side.
    pub bound: Bound,
    pub ending: Option<Ending>,
    /// The depth of the search, or 0 if there was none.
    pub depth: u32,
}

/// A variation as JSON.
#[derive(Serialize)]
pub struct VariationJson {
    score: Value,
    bound: &'static str,
    black_chance: f64,
    depth: u32,
    ending: Option<&'static str>,
    pv: Vec<String>,
    notation: Vec<String>,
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
    pub fn proved(moves: &[Move], winner: Option<Color>, ending: Ending) -> Variation {
        let value = winner
            .map_or(Value::Estimate { cp: 0 }, |winner| Value::Win { plies: moves.len() as u32, winner });
        Variation { moves: moves.to_vec(), value, bound: Bound::Exact, ending: Some(ending), depth: 0 }
    }

    /// The same line from one move earlier.
    pub fn after(mut self, mv: Move) -> Variation {
        self.moves.insert(0, mv);
        if let Value::Win { plies, .. } = &mut self.value {
            *plies += 1;
        }
        self
    }

    /// The value, after `≥` or `≤` if it is only a bound.
    pub fn score_text(&self) -> String {
        let sign = match self.bound {
            Bound::Exact => "",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
        };
        format!("{sign}{}", self.value)
    }

    /// How the line ends, to follow its moves.
    pub fn ending_text(&self) -> &'static str {
        self.ending.map_or("not searched to its end", |ending| names(ending).1)
    }

    /// The line from `position`, as JSON.
    pub fn json(&self, position: &Position) -> VariationJson {
        VariationJson {
            score: self.value,
            bound: match self.bound {
                Bound::Exact => "exact",
                Bound::Lower => "lower",
                Bound::Upper => "upper",
            },
            black_chance: rounded(self.value.chance(Color::Black)),
            depth: self.depth,
            ending: self.ending.map(|ending| names(ending).0),
            pv: self.moves.iter().map(Move::to_string).collect(),
            notation: notation::each(position, &self.moves, notation::japanese),
        }
    }
}

/// An ending's name in JSON, and in words.
fn names(ending: Ending) -> (&'static str, &'static str) {
    match ending {
        Ending::Quiet => ("quiet", "ends in a quiet position"),
        Ending::Mate => ("mate", "ends in checkmate"),
        Ending::Repetition => ("repetition", "ends in a repetition"),
        Ending::PerpetualCheck => ("perpetual_check", "ends in a loss by perpetual check"),
        Ending::Declaration => ("declaration", "ends in a win by declaration"),
        Ending::Try => ("try", "ends in a win by the try rule"),
        Ending::MoveLimit => ("move_limit", "ends at the move limit"),
        Ending::PlyLimit => ("ply_limit", "ends at the search's greatest depth"),
        _ => ("other", "ends by a rule"),
    }
}
