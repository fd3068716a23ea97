//! The serde forms of moves and positions.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Move, Position};

/// A move is its USI text, such as `"7g7f"`.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct Game {
    sfen: String,
    moves: Vec<Move>,
}

/// A position is its first `sfen` and the `moves` made since, so that repetitions still count when it is read back.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Game { sfen: self.initial().to_sfen(), moves: self.moves().collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        let Game { sfen, moves } = Game::deserialize(deserializer)?;
        let mut position = Position::from_composed_sfen(&sfen).map_err(Error::custom)?;
        moves.into_iter().try_for_each(|mv| position.play(mv).map(drop)).map_err(Error::custom)?;
        Ok(position)
    }
}
