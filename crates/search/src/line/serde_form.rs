//! The serde form of a line, which is the JSON of every front end. Its score and bound are from Black's side.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use yomisuji_board::{Color, Move};

use super::{Ending, Leaf, Line, Source};
use crate::{Bound, Value};

#[derive(Serialize, Deserialize)]
struct Form {
    score: Option<Value>,
    bound: Bound,
    /// In percent, to one decimal place.
    black_chance: f64,
    depth: u32,
    ending: Option<Ending>,
    correction: i32,
    source: Source,
    side_to_move: Color,
    pv: Vec<Move>,
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Form {
            score: self.is_scored.then(|| self.value()),
            bound: self.bound_for_black(),
            black_chance: (self.value().chance(Color::Black) * 10.0).round() / 10.0,
            depth: self.depth,
            ending: self.ending(),
            correction: self.correction(),
            source: self.source,
            side_to_move: self.side,
            pv: self.moves.to_vec(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Line, D::Error> {
        let Form { score, bound, depth, ending, correction, source, side_to_move: side, pv, .. } =
            Form::deserialize(deserializer)?;
        Ok(Line {
            bound: if side == Color::Black { bound } else { -bound },
            leaf: ending.map(|ending| Leaf { ending, correction }),
            depth,
            source,
            is_scored: score.is_some(),
            ..Line::new(side, &pv, score.unwrap_or(Value::Estimate { cp: 0 }))
        })
    }
}
