//! Jobs and findings as messages, for workers that share no memory. Both ends are of one build.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use yomisuji_board::{Color, Move};
use yomisuji_search::{Bound, Ending};

use crate::value::Value;
use crate::variation::Variation;

const BOUNDS: [Bound; 3] = [Bound::Exact, Bound::Lower, Bound::Upper];
const ENDINGS: [Ending; 8] = [
    Ending::Quiet,
    Ending::Mate,
    Ending::Repetition,
    Ending::PerpetualCheck,
    Ending::Declaration,
    Ending::Try,
    Ending::MoveLimit,
    Ending::PlyLimit,
];

/// A variation, with places in tables for its names.
#[derive(Serialize, Deserialize)]
struct Packed {
    #[serde(with = "moves")]
    moves: Vec<Move>,
    /// Centipawns, or the plies to the winner's win.
    amount: i32,
    winner: Option<usize>,
    bound: Option<usize>,
    ending: Option<usize>,
    depth: u32,
}

impl Serialize for Variation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (amount, winner) = match self.value {
            Value::Estimate { cp } => (cp, None),
            Value::Win { plies, winner } => (plies as i32, Some(winner.index())),
        };
        let bound = BOUNDS.iter().position(|&bound| bound == self.bound);
        let ending = ENDINGS.iter().position(|&ending| Some(ending) == self.ending);
        Packed { moves: self.moves.clone(), amount, winner, bound, ending, depth: self.depth }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Variation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Variation, D::Error> {
        let Packed { moves, amount, winner, bound, ending, depth } = Packed::deserialize(deserializer)?;
        let value = match entry(&Color::ALL, winner) {
            Some(winner) => Value::Win { plies: amount.unsigned_abs(), winner },
            None => Value::Estimate { cp: amount },
        };
        let bound = entry(&BOUNDS, bound).ok_or_else(|| Error::custom("no such bound"))?;
        Ok(Variation { moves, value, bound, ending: entry(&ENDINGS, ending), depth })
    }
}

fn entry<T: Copy>(table: &[T], place: Option<usize>) -> Option<T> {
    table.get(place?).copied()
}

/// Moves, as USI writes them.
pub mod moves {
    use super::{Deserialize, Deserializer, Error, Move, Serializer};

    /// Writes them.
    pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(moves.iter().map(Move::to_string))
    }

    /// Reads them.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
        let read = |text: &String| text.parse().map_err(Error::custom);
        Vec::<String>::deserialize(deserializer)?.iter().map(read).collect()
    }
}

/// A position with the moves that led to it.
pub(super) mod game {
    use std::sync::Arc;

    use yomisuji_board::Position;

    use super::{Deserialize, Deserializer, Error, Move, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Game(String, #[serde(with = "super::moves")] Vec<Move>);

    pub(crate) fn serialize<S: Serializer>(game: &Position, serializer: S) -> Result<S::Ok, S::Error> {
        Game(game.initial().to_sfen(), game.moves().collect()).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Position>, D::Error> {
        let Game(sfen, moves) = Game::deserialize(deserializer)?;
        let mut position = Position::from_composed_sfen(&sfen).map_err(Error::custom)?;
        moves.into_iter().try_for_each(|mv| position.play(mv).map(drop)).map_err(Error::custom)?;
        Ok(Arc::new(position))
    }
}

/// A fraction by its bits. In decimals it might come back changed in the last, and with it a limit of nodes.
pub(super) mod bits {
    use super::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(number.to_bits())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        u64::deserialize(deserializer).map(f64::from_bits)
    }
}
