//! What a record holds.

use serde::{Deserialize, Serialize};
use yomisuji_board::Position;

use crate::conditions::Conditions;
use crate::entrant::Profile;
use crate::game::{Conduct, PlayedGame, Termination};

/// One of the two entrants of a match, whichever colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    /// The first entrant, whose result is reported.
    A,
    /// The second entrant.
    B,
}

impl Seat {
    pub(crate) const BOTH: [Seat; 2] = [Seat::A, Seat::B];

    /// Turns A's and B's things into Black's and White's, or back, when this seat is Black.
    pub(crate) fn first<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self == Seat::A { [a, b] } else { [b, a] }
    }
}

/// Who plays and under what conditions: all that must stay the same when a run is resumed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub a: Profile,
    pub b: Profile,
    pub conditions: Conditions,
    pub seed: u64,
    pub openings_crc32: Option<u32>,
}

/// An opening played with both colours. A is Black in the first game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pair {
    pub number: usize,
    pub games: [SavedGame; 2],
}

impl Pair {
    /// Whether the pair's games began with this opening.
    pub fn began_with(&self, opening: &Position) -> bool {
        let opening = opening.to_usi();
        let is_played =
            |game: &SavedGame| game.position.split(' ').zip(opening.split(' ')).all(|(a, b)| a == b);
        self.games.iter().all(is_played)
    }

    /// A's half points, from 0 to 4.
    pub fn half_points(&self) -> usize {
        self.games.iter().map(SavedGame::half_points).sum()
    }
}

/// A [`PlayedGame`] by seat and not by colour.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGame {
    black: Seat,
    winner: Option<Seat>,
    pub ending: Termination,
    /// The whole game, as it follows USI's `position`.
    position: String,
    scores: Vec<Option<i32>>,
    /// A's conduct, then B's.
    pub conduct: [Conduct; 2],
}

impl SavedGame {
    pub fn new(game: PlayedGame, black: Seat) -> SavedGame {
        SavedGame {
            black,
            winner: game.winner.map(|color| black.first(Seat::BOTH)[color.index()]),
            ending: game.termination,
            position: game.position.to_usi(),
            scores: game.scores,
            conduct: black.first(game.conduct),
        }
    }

    /// A's half points, from 0 to 2.
    pub fn half_points(&self) -> usize {
        match self.winner {
            Some(Seat::A) => 2,
            None => 1,
            Some(Seat::B) => 0,
        }
    }
}
