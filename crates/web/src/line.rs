//! A line of play, in the shape that a review's JSON gives it.

use serde_json::json;
use yomisuji_board::{Color, Move, Position};
use yomisuji_record::Notation;
use yomisuji_review::Value;

use crate::game::Side;

/// A line from `position`. Its depth is 0 if no search gave it.
pub fn line(position: &Position, moves: &[Move], value: Value, depth: u32) -> serde_json::Value {
    let score = match value {
        Value::Estimate { cp } => json!({ "cp": cp }),
        Value::Win { plies, winner } => json!({ "mate": plies, "winner": Side::from(winner) }),
    };
    json!({
        "score": score,
        "black_chance": value.chance(Color::Black),
        "depth": depth,
        "ending": null,
        "pv": Vec::from_iter(moves.iter().map(Move::to_string)),
        "notation": Notation::Japanese.each(position, moves),
    })
}
