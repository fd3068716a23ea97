//! The score of a position.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use yomisuji_eval::MAX_CENTIPAWNS;

use crate::ply::Ply;

const WIN: i32 = 32_000;
/// Scores from here up are forced wins.
const SLOWEST_WIN: i32 = WIN - 1000;

/// How good a position is for its side to move, as USI has it: centipawns, or the distance to a forced end. It displays
/// as `cp 35` or `mate -4`. A [`Value`](crate::Value) is the same thing for Black, whoever is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    pub(crate) const DRAW: Score = Score(0);
    pub(crate) const INFINITE: Score = Score(WIN + 1);

    /// The score of an evaluation, which is held within [`MAX_CENTIPAWNS`].
    #[inline(always)]
    pub fn from_centipawns(centipawns: i32) -> Score {
        Score(centipawns.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS))
    }

    /// The score in centipawns, or `None` for a forced win or loss.
    pub fn centipawns(self) -> Option<i32> {
        (!self.is_decisive()).then_some(self.0)
    }

    /// The plies to a forced end: positive if the side to move wins, else negative or 0.
    /// A declaration counts as a ply.
    pub fn mate_plies(self) -> Option<i32> {
        self.is_decisive().then(|| self.0.signum() * (WIN - self.0.abs()))
    }

    #[inline(always)]
    pub(crate) fn win_at(ply: Ply) -> Score {
        Score(WIN - ply.count())
    }

    /// A win in so many plies. One of over a thousand plies counts as a thousand.
    pub(crate) fn win_in(plies: u32) -> Score {
        Score(WIN.saturating_sub_unsigned(plies).max(SLOWEST_WIN))
    }

    #[inline(always)]
    pub(crate) fn loss_at(ply: Ply) -> Score {
        -Score::win_at(ply)
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self.0 >= SLOWEST_WIN
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self.0 <= -SLOWEST_WIN
    }

    #[inline(always)]
    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() >= SLOWEST_WIN
    }

    /// The score with a forced end that is `plies` further away. The table counts from the node, and the
    /// search from the root.
    #[inline(always)]
    pub(crate) fn delayed(self, plies: i32) -> Score {
        if self.is_decisive() { Score(self.0 - self.0.signum() * plies) } else { self }
    }

    /// One part in `parts` of the way from this score to `other`. A forced score is proved, and stays.
    #[inline(always)]
    pub(crate) fn toward(self, other: Score, parts: i32) -> Score {
        if self.is_decisive() || other.is_decisive() { self } else { self + (other - self) / parts }
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline(always)]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// Adds a margin in centipawns.
impl Add<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn add(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }
}

/// Subtracts a margin in centipawns.
impl Sub<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn sub(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }
}

/// The margin between two scores.
impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Score) -> i32 {
        self.0 - other.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate_plies() {
            // A client reads `mate 0` as a win.
            Some(0) => f.write_str("mate -0"),
            Some(plies) => write!(f, "mate {plies}"),
            None => write!(f, "cp {}", self.0),
        }
    }
}
