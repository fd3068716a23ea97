//! A principal variation, whether the search, the mate solver or a book gave it.

#[cfg(feature = "serde")]
mod serde_form;

use std::fmt;

use smallvec::SmallVec;
use yomisuji_board::{Color, Move};

use crate::{Bound, Score, Value};

pub(crate) type Moves = SmallVec<[Move; 32]>;

/// Why an exact line ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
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

/// Where a line comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Source {
    /// The search.
    Search,
    /// The mate solver, or the rules. The result is proved, but either side may have a better way to it.
    Solver,
    /// An opening book.
    Book,
    /// One of the player's own openings, with the line and score of a short search.
    Opening,
}

/// A principal variation (PV): a move, the play that is expected to follow it, and its score.
///
/// [`score`](Self::score) and [`bound`](Self::bound) are for the side that starts the line, as in USI.
/// [`value`](Self::value) is the same score from Black's side, as in records. A line displays as its value, after `≥`
/// or `≤` if that is only a bound for Black. With the feature `serde` it has the JSON form that `yomisuji analyze` prints.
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
    pub(crate) side: Color,
    pub(crate) source: Source,
    /// A book need not score its moves.
    pub(crate) is_scored: bool,
}

impl Line {
    /// An exact line that `side` starts, with no ending and a depth of 0. Its source is the search.
    pub fn new(side: Color, moves: &[Move], value: Value) -> Line {
        Line::searched(side, moves, value.score(side), 0)
    }

    /// A line that `side` starts and that ends the game by the rules, so that `winner` wins or it is a draw.
    pub fn proved(side: Color, moves: &[Move], winner: Option<Color>, ending: Ending) -> Line {
        let plies = moves.len() as u32;
        let value = winner.map_or(Value::Estimate { cp: 0 }, |winner| Value::Win { plies, winner });
        let leaf = Some(Leaf { ending, correction: 0 });
        Line { leaf, source: Source::Solver, ..Line::new(side, moves, value) }
    }

    /// A line that `side` starts and whose last move gives checkmate.
    pub fn checkmate(side: Color, moves: &[Move]) -> Line {
        let winner = if moves.len().is_multiple_of(2) { !side } else { side };
        Line::proved(side, moves, Some(winner), Ending::Mate)
    }

    /// A book's line that `side` starts, with the book's score for that side if it gives one.
    pub fn from_book(side: Color, moves: &[Move], centipawns: Option<i32>, depth: u32) -> Line {
        let score = Score::from_centipawns(centipawns.unwrap_or(0));
        Line {
            source: Source::Book,
            is_scored: centipawns.is_some(),
            ..Line::searched(side, moves, score, depth)
        }
    }

    pub(crate) fn searched(side: Color, moves: &[Move], score: Score, depth: u32) -> Line {
        let (moves, source) = (Moves::from_slice(moves), Source::Search);
        Line { moves, score, bound: Bound::Exact, leaf: None, depth, side, source, is_scored: true }
    }

    /// The moves, all legal. There is only one if the score is a [bound](Self::bound), and there are none if
    /// the game is over, or is won by declaring now.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The first move, if there is one.
    pub fn head(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    /// Whether the first move is `mv`.
    pub fn starts_with(&self, mv: Move) -> bool {
        self.head() == Some(mv)
    }

    /// The side to move at the start of the line.
    pub fn side(&self) -> Color {
        self.side
    }

    /// The score, for the side that starts the line. It is 0 for a book's move that has none.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The score in centipawns for the side that starts the line, unless the end is forced or a book gives no score.
    pub fn centipawns(&self) -> Option<i32> {
        self.score.centipawns().filter(|_| self.is_scored)
    }

    /// The plies to a forced end: positive if the side that starts the line wins, and otherwise negative or 0.
    pub fn mate_plies(&self) -> Option<i32> {
        self.score.mate_plies()
    }

    /// The score from Black's side.
    pub fn value(&self) -> Value {
        Value::new(self.score, self.side)
    }

    /// Whether the [`score`](Self::score) is exact, or a lower or an upper bound.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// How the line ends. A bound and a book's line have no ending.
    pub fn ending(&self) -> Option<Ending> {
        self.leaf.map(|leaf| leaf.ending)
    }

    /// What the search has learned to add to the evaluation of the last position, in centipawns for the
    /// side to move there. At a draw it is that side's [value of a draw](crate::Limits::draw_value).
    pub fn correction(&self) -> i32 {
        self.leaf.map_or(0, |leaf| leaf.correction)
    }

    /// The depth of the search when the line was found, or the depth that a book gives, or 0.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Where the line comes from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The same line from one move earlier, when the other side plays `mv`.
    #[must_use]
    pub fn preceded_by(&self, mv: Move) -> Line {
        let mut moves = self.moves.clone();
        moves.insert(0, mv);
        let value = match self.value() {
            Value::Win { plies, winner } => Value::Win { plies: plies + 1, winner },
            estimate => estimate,
        };
        Line { moves, score: value.score(!self.side), bound: -self.bound, side: !self.side, ..*self }
    }

    /// The same moves with another value, for a caller that knows better than the search did.
    #[must_use]
    pub fn with_value(self, value: Value) -> Line {
        Line { score: value.score(self.side), ..self }
    }

    /// The same line with another depth.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Line {
        Line { depth, ..self }
    }

    /// The same line with another source.
    #[must_use]
    pub fn with_source(self, source: Source) -> Line {
        Line { source, ..self }
    }

    /// The bound on the [`value`](Self::value).
    fn bound_for_black(&self) -> Bound {
        if self.side == Color::Black { self.bound } else { -self.bound }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.bound_for_black() {
            Bound::Exact => "",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
        };
        f.pad(&format!("{sign}{}", self.value()))
    }
}
