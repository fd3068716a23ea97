//! What a position is worth, always from Black's side, as Japanese records and GUIs have it.

use std::fmt;

use yomisuji_board::Color;

use crate::Score;

/// The centipawns at which the odds of winning are e to 1. It is ShogiHome's default, so the two agree.
const ODDS_SCALE: f64 = 600.0;

/// How good a position is for Black, whoever is to move, as records have it. It displays as `+120`, `-35` or `+mate 5`.
/// A [`Score`] is the same thing for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
pub enum Value {
    /// An evaluation.
    Estimate {
        /// Black's advantage in centipawns.
        cp: i32,
    },
    /// A forced win.
    Win {
        /// The length of the win. A declaration counts as a ply.
        #[cfg_attr(feature = "serde", serde(rename = "mate"))]
        plies: u32,
        /// The side that wins.
        winner: Color,
    },
}

impl Value {
    /// The value of `score`, which is from the point of view of `side`.
    pub fn new(score: Score, side: Color) -> Value {
        match (score.mate_plies(), score.centipawns().unwrap_or(0)) {
            (Some(plies), _) => {
                Value::Win { plies: plies.unsigned_abs(), winner: if score.is_win() { side } else { !side } }
            }
            (None, cp) => Value::Estimate { cp: if side == Color::Black { cp } else { -cp } },
        }
    }

    /// The score of this value from the point of view of `side`.
    pub(crate) fn score(self, side: Color) -> Score {
        match self {
            Value::Estimate { cp } => {
                Score::from_centipawns(if side == Color::Black { cp } else { cp.saturating_neg() })
            }
            Value::Win { plies, winner } if winner == side => Score::win_in(plies),
            Value::Win { plies, .. } => -Score::win_in(plies),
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

    /// Whether a side would rather have this than `other`. It wants to win soon, and to lose late.
    pub fn beats(self, other: Value, color: Color) -> bool {
        let rank = |value| match value {
            Value::Estimate { cp } => (0, i64::from(if color == Color::Black { cp } else { -cp })),
            Value::Win { plies, winner } if winner == color => (1, -i64::from(plies)),
            Value::Win { plies, .. } => (-1, i64::from(plies)),
        };
        rank(self) > rank(other)
    }

    /// The points of winning chance that a side loses in going from this value to `later`. A gain counts as 0.
    pub fn fall_to(self, later: Value, color: Color) -> f64 {
        (self.chance(color) - later.chance(color)).max(0.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Value::Estimate { cp: 0 } => "0".to_owned(),
            Value::Estimate { cp } => format!("{cp:+}"),
            Value::Win { plies, winner } => format!("{}mate {plies}", ['+', '-'][winner.index()]),
        })
    }
}
