//! A move of a reviewed game, and what it lost.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use yomisuji_board::{Color, Move, Position};
use yomisuji_coach::{Case, Course, Reason};
use yomisuji_search::Line;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// 疑問手: the move lost 5 points of winning chance or more.
    Inaccuracy,
    /// 悪手: the move lost 10 points or more.
    Mistake,
    /// 大悪手: the move lost 20 points or more.
    Blunder,
}

impl Grade {
    /// The grade for a loss of winning chance, in percentage points.
    pub(crate) fn of(loss: f64) -> Option<Grade> {
        [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]
            .into_iter()
            .find(|grade| grade.losses().contains(&loss))
    }

    /// The losses that have this grade.
    fn losses(self) -> Range<f64> {
        match self {
            Grade::Inaccuracy => 5.0..10.0,
            Grade::Mistake => 10.0..20.0,
            Grade::Blunder => 20.0..f64::INFINITY,
        }
    }

    /// The grade's name in JSON, which is also the id of its message in [`Words`](crate::Words).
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
    pub(crate) grade: Option<Grade>,
    pub(crate) best: Line,
    pub(crate) after: Line,
    pub(crate) missed_mate: Option<Line>,
    pub(crate) threat: Option<Line>,
    /// Whether the move before threatened mate.
    pub(crate) was_threatened: bool,
    /// What was found to explain and to practise the move. It is empty unless the move is a fault.
    pub(crate) lesson: Lesson,
    /// Whether the move is hard to find, and every other is much worse.
    pub(crate) is_only_move: bool,
    pub(crate) book: Vec<Move>,
}

/// What the last pass finds of a fault.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lesson {
    pub(crate) answers: Answers,
    /// The indices of the moves that threaten mate, in the line of the move played and in the better line.
    pub(crate) threats: [Vec<usize>; 2],
    /// If the fault makes a problem with a clear answer: that answer's line, and then any of the best wrong move.
    pub(crate) solution: Vec<Line>,
}

/// The moves that the practice knows in place of a fault, other than the engine's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Answers {
    /// The moves that are as good as the engine's.
    pub(crate) good: Vec<Move>,
    /// 次善手: the moves that win more slowly, or are slightly worse.
    pub(crate) near: Vec<Move>,
}

impl Turn {
    /// The move's place in the record, from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The number that people see. It differs from the ply in a record that starts in the middle of a game.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The side that played the move.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The move that was played.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The time spent on the move, if the record says.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Whether the engine chose the move too (一致), so that the [`best`](Self::best) line starts with it.
    pub fn agrees(&self) -> bool {
        self.best.starts_with(self.played)
    }

    /// The best line of the position before the move. If that line starts with another move, it scores no worse.
    pub fn best(&self) -> &Line {
        &self.best
    }

    /// The best line of the position after the move. For a move with a grade, this is the refutation.
    pub fn after(&self) -> &Line {
        &self.after
    }

    /// The mate by checks that the side had before the move, if the move let it go (詰み逃し).
    pub fn missed_mate(&self) -> Option<&Line> {
        self.missed_mate.as_ref()
    }

    /// The mate by checks that the move threatens (詰めろ). The line starts as if the opponent had passed.
    pub fn threat(&self) -> Option<&Line> {
        self.threat.as_ref()
    }

    /// The winning chance that the move gave away, in percentage points: the fall from [`best`](Self::best) to
    /// [`after`](Self::after). It is the best estimate, whether or not the move is blamed, and 0 if the move agrees.
    pub fn loss(&self) -> f64 {
        self.best.value().fall_to(self.after.value(), self.side)
    }

    /// How bad the move was, if it is blamed at all. A loss that a deep search did not confirm has no grade.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// Why the move is a fault or deserves praise, in one or two reasons. Any other move has none. `position` is the one
    /// before the move.
    pub(crate) fn reasons(&self, position: &Position) -> Vec<Reason> {
        let played = self.after.preceded_by(self.played);
        let Some(better) = self.better_line() else {
            return Vec::from_iter(self.is_only_move.then(|| Reason::only_move(position, played.moves())));
        };
        let winner = |line: &Line| Color::ALL.into_iter().find(|&side| line.value().win_for(side).is_some());
        let [own, other] = &self.lesson.threats;
        let played = Course { moves: played.moves(), winner: winner(&played), threats: own };
        let better = Course { moves: better.moves(), winner: winner(better), threats: other };
        Case { position, played, better, loss: self.loss(), was_threatened: self.was_threatened }.reasons()
    }

    /// What should have been played, if the move is a fault: the mate that it missed, or else the best line.
    pub(crate) fn better_line(&self) -> Option<&Line> {
        self.missed_mate.as_ref().or(self.grade.map(|_| &self.best))
    }
}
