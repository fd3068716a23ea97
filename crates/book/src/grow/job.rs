//! The searches of one position.

use yomisuji_board::{Move, PieceKind, Position};

use crate::graph::{BookGraph, Entry};
use crate::key::Key;

/// What a search found for one first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchedMove {
    /// The move.
    pub mv: Move,
    /// The second move of its line.
    pub reply: Option<Move>,
    /// Its score for the side that makes it: centipawns, or [`WIN`](crate::WIN) less the plies to a mate.
    pub score: i32,
    /// The depth of the search.
    pub depth: u32,
}

/// A position to search. It borrows nothing, so any thread can [run](Self::run) it.
pub struct Job {
    position: Position,
    /// The listed moves that lack a score.
    unscored: Vec<Move>,
    unlisted: Vec<Move>,
    /// How many of the unlisted moves to add.
    width: usize,
}

impl Job {
    /// The job for a position, unless every move worth a search has a score already.
    pub(super) fn new(graph: &BookGraph, position: &Position, width: usize) -> Option<Job> {
        // The results must join the position that the book has, and so must not be rotated. Nor may they depend on
        // the moves that led there.
        let position = match graph.find(Key::of(position)) {
            Some(id) => graph.position(id),
            None => Position::from_packed(position.to_packed()?, position.move_number()).ok()?,
        };
        let listed = graph.listed(&position);
        let unscored =
            Vec::from_iter(listed.iter().filter(|entry| entry.is_unscored()).map(|entry| entry.mv));
        let is_unlisted =
            |&mv: &Move| listed.iter().all(|entry| entry.mv != mv) && !is_idle_non_promotion(&position, mv);
        let unlisted = Vec::from_iter(position.legal_moves().into_iter().filter(is_unlisted));
        let width = width.saturating_sub(unscored.len()).max(1).min(unlisted.len());
        (width + unscored.len() > 0).then_some(Job { position, unscored, unlisted, width })
    }

    /// The position to search.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Scores the position's moves, and returns them as a book to [merge](BookGraph::merge).
    ///
    /// `search` is given some moves and a number, and returns that many of them, best first (`searchmoves` and MultiPV).
    /// If it returns `None`, as when it is stopped, so does the job.
    pub fn run(
        &self,
        mut search: impl FnMut(&[Move], usize) -> Option<Vec<SearchedMove>>,
    ) -> Option<BookGraph> {
        let mut found = if self.width > 0 { search(&self.unlisted, self.width)? } else { Vec::new() };
        let mut unscored = self.unscored.clone();
        // A search that proves a mate may give only that line.
        while let left @ 1.. = unscored.len() {
            found.extend(search(&unscored, left)?);
            unscored.retain(|&mv| found.iter().all(|searched| searched.mv != mv));
            if unscored.len() == left {
                break;
            }
        }
        let mut book = BookGraph::default();
        for SearchedMove { mv, reply, score, depth } in found {
            let id = book.add(&self.position)?;
            *book.entry(id, mv) = Entry::new(mv, reply, Some(score), depth.max(1), None);
        }
        Some(book)
    }
}

/// Whether a pawn, bishop or rook declines to promote. That mostly ties with the promotion, and would double its lines.
fn is_idle_non_promotion(position: &Position, mv: Move) -> bool {
    let can_promote = mv.from().is_some_and(|from| position.is_legal(Move::normal(from, mv.to(), true)));
    can_promote
        && matches!(position.piece_after(mv).kind(), PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook)
}
