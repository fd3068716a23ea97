//! What a position is worth, always from Black's side, as Japanese records and GUIs have it.

use std::fmt;

use serde::{Serialize, Serializer};
use yomisuji_board::Color;
use yomisuji_search::Score;

/// The centipawns at which the odds of winning are e to 1. It is ShogiHome's default, so the two agree.
const ODDS_SCALE: f64 = 600.0;

/// A score that does not depend on whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// Black's advantage in centipawns.
    Estimate { cp: i32 },
    /// A forced win.
    Win {
        #[serde(rename = "mate")]
        plies: u32,
        #[serde(serialize_with = "serialize_color")]
        winner: Color,
    },
}

impl Value {
    /// The value of a score for the side to move.
    pub fn new(score: Score, side: Color) -> Value {
        match (score.mate_plies(), score.centipawns().unwrap_or(0)) {
            (Some(plies), _) => {
                Value::Win { plies: plies.unsigned_abs(), winner: if plies > 0 { side } else { !side } }
            }
            (None, cp) => Value::Estimate { cp: if side == Color::Black { cp } else { -cp } },
        }
    }

    /// A side's chance of winning, in percent.
    pub fn chance(self, color: Color) -> f64 {
        let black = match self {
            Value::Estimate { cp } => 100.0 / (1.0 + (-f64::from(cp) / ODDS_SCALE).exp()),
            Value::Win { winner: Color::Black, .. } => 100.0,
            Value::Win { winner: Color::White, .. } => 0.0,
        };
        if color == Color::Black { black } else { 100.0 - black }
    }

    /// The plies to this side's win, if it is forced.
    pub fn win_for(self, color: Color) -> Option<u32> {
        match self {
            Value::Win { plies, winner } if winner == color => Some(plies),
            _ => None,
        }
    }
}

/// `+120`, `-35`, `+mate 5`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Value::Estimate { cp: 0 } => "0".to_owned(),
            Value::Estimate { cp } => format!("{cp:+}"),
            Value::Win { plies, winner } => format!("{}mate {plies}", ['+', '-'][winner.index()]),
        })
    }
}

/// What JSON calls a side.
pub fn color_name(color: Color) -> &'static str {
    ["black", "white"][color.index()]
}

fn serialize_color<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(color_name(*color))
}

/// A percentage as JSON has it: to one decimal place.
pub fn rounded(percent: f64) -> f64 {
    (percent * 10.0).round() / 10.0
}
