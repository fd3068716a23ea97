//! The questions that a reviewer asks, and their answers.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yomisuji_board::{MoveList, Position, Promotions};
use yomisuji_search::Line;

use crate::provenance::Provenance;
use crate::turn::Lesson;

/// The stages of a review. Of the first three, each searches fewer positions than the one before, and deeper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pass {
    /// A look at every position, backwards through the game. It is quick unless the position is tense.
    Survey,
    /// Each candidate mistake is compared with the best other move.
    Compare,
    /// Each move that still looks bad, and its rival, are searched again, and deeper unless the loss is plain. Only
    /// this pass can blame a move.
    Confirm,
    /// Where the engine's own choice turned out worse than it seemed, the best other move is sought.
    Backup,
    /// For each fault, the moves are found that would have been as good as the advice, or nearly. A move that is
    /// hard to find is compared with the best other.
    Practice,
}

/// A piece of a review's work, for any [`Analyst`](crate::Analyst) on any thread.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The last position, with the moves that led to it.
    pub(super) game: Arc<Position>,
    /// What a search gets, as a multiple of the analyst's effort.
    pub(super) share: f64,
    pub(super) task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    /// The positions after these numbers of moves.
    Look(Range<usize>),
    Compare(Box<Candidate>),
    Confirm(Box<Confirmation>),
    Backup(Box<Fall>),
    Practice(Box<Question>),
    /// A move that is hard to find, which may be the only good one.
    Praise(Box<Fall>),
}

impl Task {
    pub(super) fn pass(&self) -> Pass {
        match self {
            Task::Look(_) => Pass::Survey,
            Task::Compare(_) => Pass::Compare,
            Task::Confirm(_) => Pass::Confirm,
            Task::Backup(_) => Pass::Backup,
            Task::Practice(_) | Task::Praise(_) => Pass::Practice,
        }
    }
}

/// A candidate mistake: a move to be compared with its best rival.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub(super) index: usize,
    /// The mate that the mover had.
    pub(super) mate: Option<Line>,
    /// The best line after the move, by all that is known of the rest of the game.
    pub(super) hindsight: Line,
    /// Whether the position before or after the move is tense.
    pub(super) is_tense: bool,
    /// The survey's line after the move, if that was searched deeply.
    pub(super) after: Option<Line>,
    /// The survey's choice, if that was another move and searched deeply.
    pub(super) rival: Option<Line>,
}

/// A loss to be confirmed: a move, and a rival that seems a grade better.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Confirmation {
    pub(super) index: usize,
    /// The best line after the move that a search has found.
    pub(super) after: Line,
    pub(super) was_doubted: bool,
    pub(super) rival: Line,
    pub(super) defence: Defence,
    /// Whether the loss is too great to need the deepest search.
    pub(super) is_plain: bool,
}

/// The engine's own choice, whose best rival is sought.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fall {
    pub(super) index: usize,
    /// The best line after the move, by all that is known of the rest of the game.
    pub(super) after: Line,
}

/// A fault, as a question of the practice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Question {
    pub(super) index: usize,
    /// What should have been played, with the score that its search gave it.
    pub(super) advice: Line,
    /// The line of the move played and the better line, as they are reported.
    pub(super) lines: [Line; 2],
}

impl Job {
    /// The pass that the job belongs to.
    pub fn pass(&self) -> Pass {
        self.task.pass()
    }

    pub(super) fn plies(&self) -> usize {
        self.game.moves().count()
    }

    pub(super) fn position(&self, ply: usize) -> Position {
        let mut position = Position::clone(&self.game);
        (ply..self.plies()).for_each(|_| position.unmake());
        position
    }

    /// The moves that might have been played in place of one.
    pub(super) fn other_moves(&self, index: usize, promotions: Promotions) -> MoveList {
        let (mut others, played) = (MoveList::new(), self.game.moves().nth(index));
        self.position(index).generate_all(&mut others, promotions);
        others.retain(|mv| Some(mv) != played);
        others
    }
}

/// The result of a [`Job`], for [`Reviewer::accept`](crate::Reviewer::accept).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding(pub(super) Found, pub(super) Provenance);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Found {
    /// The survey of some positions, each with the number of moves before it.
    Looks(Vec<(usize, Look)>),
    Comparison(usize, Box<Comparison>),
    Rival(usize, Rival),
    Lesson(usize, Box<Lesson>),
    /// Whether a move is the only good one.
    Praise(usize, bool),
}

/// The best line that does not start with the move played. There is none if that move was forced.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Rival(pub(super) Option<Line>);

/// What the survey finds in a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Look {
    pub(super) line: Line,
    /// Whether the position is tense, and so was searched deeply.
    pub(super) is_tense: bool,
    /// A mate by checks for the side to move.
    pub(super) mate: Option<Line>,
    /// What became of that mate after the move played.
    pub(super) defence: Defence,
    /// The mate that the other side would have, were it to move again.
    pub(super) threat: Option<Line>,
}

impl Look {
    /// The best line, if the position was searched deeply.
    pub(super) fn deep_line(&self) -> Option<Line> {
        self.is_tense.then(|| self.line.clone())
    }
}

/// The move played and its best rival, searched alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Comparison {
    pub(super) pass: Pass,
    /// The best line after the move played.
    pub(super) after: Line,
    /// Whether hindsight won that line a deeper search.
    pub(super) was_doubted: bool,
    /// The best line that starts otherwise, unless the move was forced.
    pub(super) rival: Option<Line>,
    pub(super) defence: Defence,
}

/// Whether the side to move can get out of a series of checks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Defence {
    /// The side is mated, and this line is its longest resistance.
    Mated(Line),
    Escapes,
    Unknown,
}

impl Defence {
    /// What is known after a move: the survey's answer, or the comparison's if the survey had none.
    pub(super) fn latest<'a>(look: &'a Look, comparison: Option<&'a Comparison>) -> &'a Defence {
        match (&look.defence, comparison) {
            (Defence::Unknown, Some(comparison)) => &comparison.defence,
            (known, _) => known,
        }
    }

    pub(super) fn proof(&self) -> Option<&Line> {
        match self {
            Defence::Mated(proof) => Some(proof),
            _ => None,
        }
    }
}
