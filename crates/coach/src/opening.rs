//! The names of a game's opening: its family (戦型), and each side's strategy (戦法) and castle (囲い).

mod castles;
mod pattern;
mod strategies;

use yomisuji_board::{Color, Handicap, Position};
use yomisuji_record::Record;

/// No name is given for what happens after this many moves.
const LAST_PLY: usize = 80;

/// A strategy (戦法), or a family of openings (戦型).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strategy(&'static str);

/// A castle (囲い).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Castle(&'static str);

impl Strategy {
    /// Every strategy and family that is recognised. Some come more than once.
    pub fn all() -> impl Iterator<Item = Strategy> {
        strategies::ids().map(Strategy)
    }

    /// Its name for programs, such as `fourth-file-rook`.
    pub fn id(self) -> &'static str {
        self.0
    }
}

impl Castle {
    /// Every castle that is recognised. Some come more than once.
    pub fn all() -> impl Iterator<Item = Castle> {
        castles::CASTLES.iter().map(|&(id, _)| Castle(id))
    }

    /// Its name for programs, such as `high-mino`.
    pub fn id(self) -> &'static str {
        self.0
    }
}

/// What the moves of a game's main line show of its opening. A game from a set position has no names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    family: Option<Strategy>,
    strategies: [Option<Strategy>; 2],
    castles: [Option<Castle>; 2],
}

impl Opening {
    /// Recognises the opening of a record. Its headers are not read.
    pub fn of(record: &Record) -> Opening {
        let Some(handicap) = Handicap::of(record.start()) else { return Opening::default() };
        let mut positions: Vec<Position> = vec![record.start().clone()];
        for (ply, mv) in record.moves().take(LAST_PLY).enumerate() {
            positions.push(positions[ply].after(&[mv]));
        }
        let game = pattern::Game(&positions);
        let (family, strategies) = strategies::recognise(game);
        Opening {
            family: family.filter(|_| handicap == Handicap::Even).map(Strategy),
            strategies: strategies.map(|id| id.map(Strategy)),
            castles: Color::ALL.map(|side| castles::recognise(game, side).map(Castle)),
        }
    }

    /// The family of the game as a whole, as the header 戦型 gives it.
    pub fn family(&self) -> Option<Strategy> {
        self.family
    }

    /// A side's strategy.
    pub fn strategy(&self, side: Color) -> Option<Strategy> {
        self.strategies[side.index()]
    }

    /// The most developed castle that a side completed.
    pub fn castle(&self, side: Color) -> Option<Castle> {
        self.castles[side.index()]
    }
}
