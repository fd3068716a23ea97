//! What is lost when a book is read or written.

use std::collections::BTreeMap;

/// A kind of thing that a book's file has and a [`BookGraph`](crate::BookGraph) cannot hold, or the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, serde::Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "snake_case")]
pub enum Omission {
    /// Positions that cannot be read, break a rule or lack a king, with their moves.
    InvalidPositions,
    /// Moves that are not legal, in a format that has no way to write or to keep them.
    IllegalMoves,
    /// Lines of a text book whose move, reply or numbers cannot be read.
    GarbledFields,
    /// Scores beyond 32,000, depths beyond 65,535 and counts beyond the format's range, which are brought into range.
    LargeNumbers,
    /// Positions that no line from the start leads to, or for Apery's format the moves of such positions.
    Unreachable,
    /// The expected replies.
    Replies,
    /// How often moves were played.
    Counts,
    /// How the games ended.
    Results,
    /// Comments, and the book's author and description.
    Comments,
    /// That a comment is on a move. It goes to the position after the move.
    MoveComments,
    /// The marks of moves.
    Marks,
    /// The engine, nodes and line of each analysis that ShogiGUI stored. The scores of the book's moves are kept.
    Analyses,
    /// That a move has no score. It gets 0 at depth 0.
    MissingScores,
}

/// How many things of each kind were lost.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Omissions(BTreeMap<Omission, usize>);

impl Omissions {
    /// Each kind, with its number.
    pub fn iter(&self) -> impl Iterator<Item = (Omission, usize)> {
        self.0.iter().map(|(&kind, &count)| (kind, count))
    }

    /// Whether nothing was lost.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, kind: Omission, count: impl Into<usize>) {
        if let count @ 1.. = count.into() {
            *self.0.entry(kind).or_default() += count;
        }
    }
}
