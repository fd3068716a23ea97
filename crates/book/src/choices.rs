//! All that a book says of a position, for people to read.

use std::cmp::Reverse;

use serde::Serialize;
use yomisuji_board::{Move, Position};

use crate::graph::Entry;
use crate::graph::notes::Notes;
use crate::key::Key;
use crate::walk::Walk;
use crate::{BookGraph, Mark, Results, rotation};

/// The most plies of a candidate's line.
const MAX_LINE: usize = 100;

/// What a book offers in a position. This is the JSON of `yomisuji book show`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choices {
    /// The position.
    pub sfen: String,
    /// The comment on the position, which may be empty.
    pub comment: String,
    /// The legal moves, best first and then most played first.
    pub moves: Vec<Candidate>,
}

/// A move that a book offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its score for the side that makes it.
    pub score: Option<i16>,
    /// The depth of its search.
    pub depth: Option<u16>,
    /// How often it was played.
    pub count: Option<u64>,
    /// How the games with this move ended, or else those that reached the position after it.
    pub results: Option<Results>,
    /// The author's verdict on it.
    pub mark: Option<Mark>,
    /// The comment on the move, which may be empty.
    pub comment: String,
    /// The move and the book's best play after it, until that leaves the book or repeats.
    pub line: Vec<Move>,
}

/// One position of a [tree](BookGraph::tree).
pub struct Branch {
    /// The position, with the moves from the root that reached it.
    pub position: Position,
    /// What the book offers there. Each candidate's line is only its move and its reply.
    pub choices: Choices,
}

impl BookGraph {
    /// The book's moves for a position or its rotation. If it lists none, they are the moves that lead back into the book.
    pub fn choices(&self, position: &Position) -> Choices {
        self.choices_to(position, MAX_LINE)
    }

    /// Each position that has moves and that the book leads to from `root`, once. The main line comes first, and a line
    /// comes later the more it departs from the book's first choices.
    pub fn tree(&self, root: &Position) -> impl Iterator<Item = Branch> {
        let mut walk = Walk::new(root);
        let branches = std::iter::from_fn(move || {
            let visit = walk.next()?;
            let choices = self.choices_to(&visit.position, 2);
            walk.follow_ranked(&visit, choices.moves.iter().map(|candidate| candidate.mv));
            Some(Branch { position: visit.position, choices })
        });
        branches.filter(|branch| !branch.choices.moves.is_empty())
    }

    fn choices_to(&self, position: &Position, plies: usize) -> Choices {
        let (key, key_after) = (Key::of(position), Key::after(position));
        let candidate = |entry: Entry| {
            let Notes { results, mark, comment } = self.notes_at(key, Some(entry.mv));
            let results = [results, self.notes_at(key_after(entry.mv), None).results];
            Candidate {
                mv: entry.mv,
                score: entry.score(),
                depth: Some(entry.depth).filter(|&depth| depth > 0),
                count: entry.count(),
                results: results.into_iter().find(|results| results.games > 0),
                mark,
                comment,
                line: self.line(position, entry, plies),
            }
        };
        let moves = self.ranked(position).into_iter().map(candidate).collect();
        Choices { sfen: position.to_sfen(), comment: self.notes_at(key, None).comment, moves }
    }

    /// Among equal scores the book's own order stands, since a back-up puts first the move that makes progress.
    fn ranked(&self, position: &Position) -> Vec<Entry> {
        let mut ways = self.ways(position);
        ways.sort_by_key(|entry| Reverse((entry.score(), entry.count().filter(|_| entry.is_unscored()))));
        ways
    }

    fn notes_at(&self, key: Key, mv: Option<Move>) -> Notes {
        let Some(id) = self.find(key) else { return Notes::default() };
        let is_rotated = self.node(id).key != key;
        let place = (id, if is_rotated { mv.map(rotation::of_move) } else { mv });
        let notes = self.notes.get(&place).cloned().unwrap_or_default();
        Notes { results: if is_rotated { notes.results.rotated() } else { notes.results }, ..notes }
    }

    fn line(&self, position: &Position, first: Entry, plies: usize) -> Vec<Move> {
        let (mut position, mut line, mut next) = (position.clone(), Vec::new(), Some(first));
        let mut seen = vec![position.key()];
        while let Some(entry) = next.filter(|entry| line.len() < plies && position.play(entry.mv).is_ok()) {
            line.push(entry.mv);
            if seen.contains(&position.key()) {
                break;
            }
            seen.push(position.key());
            let ways = self.ranked(&position);
            next = match entry.reply {
                Some(reply) => {
                    Some(ways.into_iter().find(|way| way.mv == reply).unwrap_or(Entry::bare(reply)))
                }
                // A score comes from the end of its line, so no move without one follows it.
                None => ways.first().copied().filter(|way| way.score().is_some() || entry.score().is_none()),
            };
        }
        line
    }
}
