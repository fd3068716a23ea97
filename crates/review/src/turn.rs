//! A move of a reviewed game, and what it lost.

use std::time::Duration;

use yomisuji_board::{Color, Move};

use crate::variation::Variation;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// 疑問手: it lost 5 points of winning chance or more.
    Inaccuracy,
    /// 悪手: 10 or more.
    Mistake,
    /// 大悪手: 20 or more.
    Blunder,
}

impl Grade {
    /// The grade for a loss of winning chance, in percentage points.
    pub(crate) fn of(loss: f64) -> Option<Grade> {
        match loss {
            20.0.. => Some(Grade::Blunder),
            10.0.. => Some(Grade::Mistake),
            5.0.. => Some(Grade::Inaccuracy),
            _ => None,
        }
    }

    /// Its name in JSON, which is also the id of its message in [`Words`](crate::Words).
    pub fn name(self) -> &'static str {
        match self {
            Grade::Inaccuracy => "inaccuracy",
            Grade::Mistake => "mistake",
            Grade::Blunder => "blunder",
        }
    }
}

/// A move of a reviewed game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub(crate) ply: usize,
    pub(crate) number: u32,
    pub(crate) side: Color,
    pub(crate) played: Move,
    pub(crate) time: Option<Duration>,
    pub(crate) agrees: bool,
    pub(crate) best: Variation,
    pub(crate) after: Variation,
    pub(crate) missed_mate: Option<Variation>,
    pub(crate) threat: Option<Variation>,
    /// For a move that is blamed, others that are about as good as the best.
    pub(crate) also_good: Vec<Move>,
}

impl Turn {
    /// Its place in the record, from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The number that people see. It differs from the ply in a record that starts in the middle of a game.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Who played it.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The time spent on it, if the record says.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Whether the engine chose it too (一致).
    pub fn agrees(&self) -> bool {
        self.agrees
    }

    /// The best line of the position before it. If that starts with another move, it scores no worse.
    pub fn best(&self) -> &Variation {
        &self.best
    }

    /// The best line of the position after it. For a move with a grade, this is its refutation.
    pub fn after(&self) -> &Variation {
        &self.after
    }

    /// A mate by checks that it gave up.
    pub fn missed_mate(&self) -> Option<&Variation> {
        self.missed_mate.as_ref()
    }

    /// The mate by checks that it threatens (詰めろ). The line starts as if the opponent had passed.
    pub fn threat(&self) -> Option<&Variation> {
        self.threat.as_ref()
    }

    /// The winning chance that the move gave away, in percentage points. If the value falls after the
    /// engine's own choice, that is the engine seeing further and no fault of the player's.
    pub fn loss(&self) -> f64 {
        if self.best.starts_with(self.played) {
            0.0
        } else {
            self.best.value.fall_to(self.after.value, self.side)
        }
    }

    /// How bad it was, if it is blamed at all.
    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss())
    }
}
