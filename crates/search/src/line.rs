//! A principal variation, as it is reported.

use smallvec::SmallVec;
use yomisuji_board::Move;

use crate::{Bound, Score};

pub(crate) type Moves = SmallVec<[Move; 32]>;

/// Why an exact line ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// In a position with no capture worth making. Its evaluation gives the score.
    Quiet,
    /// The side to move has no legal move.
    Mate,
    /// A draw: the line has returned to an earlier position.
    Repetition,
    /// The side that checked all the way round a cycle loses. The cycle lies within the line, or the line
    /// ends in a fourth occurrence.
    PerpetualCheck,
    /// The side to move declares and wins.
    Declaration,
    /// The last move won by the try rule.
    Try,
    /// A draw by the move limit.
    MoveLimit,
    /// The line is as long as the search allows, 160 plies. The evaluation there gives the score.
    PlyLimit,
}

impl Ending {
    pub(crate) fn is_draw(self) -> bool {
        matches!(self, Ending::Repetition | Ending::MoveLimit)
    }
}

/// The end of a line, which travels up the tree beside its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(crate) ending: Ending,
    pub(crate) correction: i32,
}

/// A move with its score and, if that is exact, the whole line that leads to it.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::Evaluation;
/// use yomisuji_search::{Control, Ending, Engine, Limits};
///
/// let position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1")?;
/// let report = Engine::new(Evaluation::default()).search(&position, &Limits::default().depth(3), &Control::new(), |_| {});
/// let line = &report.lines()[0];
/// assert_eq!(line.moves(), ["G*5b".parse()?]);
/// assert_eq!((line.score().mate_plies(), line.ending()), (Some(1), Some(Ending::Mate)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "PV")]
pub struct Line {
    pub(crate) moves: Moves,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    /// Only an exact line has one.
    pub(crate) leaf: Option<Leaf>,
    pub(crate) depth: u32,
}

impl Line {
    /// The moves, all legal. A bound has one. There are none if the game is over, or is won by declaring now.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The score, for the side to move at the start of the line.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is exact.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// How the line ends, or `None` for a bound.
    pub fn ending(&self) -> Option<Ending> {
        self.leaf.map(|leaf| leaf.ending)
    }

    /// What the search has learned to add to the evaluation of the last position, in centipawns for the
    /// side to move there. At a draw it is that side's [value of a draw](crate::Limits::draw_value).
    pub fn correction(&self) -> i32 {
        self.leaf.map_or(0, |leaf| leaf.correction)
    }

    /// The iteration that found the line.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub(crate) fn head(&self) -> Option<Move> {
        self.moves.first().copied()
    }
}
