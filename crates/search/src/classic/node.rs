//! What every algorithm does at a node: the rules, the horizon, quiescence, the table and move ordering.

use std::cmp::Reverse;

use super::{Game, Search, Verdict, Window};
use crate::ply::Depth;
use crate::transposition::Entry;
use crate::{Bound, Score};

/// The choices of the side to move. A leaf has a value and no moves.
pub(super) struct Node<M> {
    /// The score without moving: the verdict or the evaluation, or less than any score if the side must move.
    pub(super) stand_pat: Score,
    pub(super) moves: Vec<M>,
}

/// The best of a node's choices so far.
pub(super) struct Best<M> {
    pub(super) score: Score,
    mv: Option<M>,
}

impl<M> Node<M> {
    fn leaf(value: Score) -> Node<M> {
        Node { stand_pat: value, moves: Vec::new() }
    }

    pub(super) fn split(self) -> (Best<M>, Vec<M>) {
        (Best { score: self.stand_pat, mv: None }, self.moves)
    }
}

impl<M> Best<M> {
    /// Records the score of a move, and returns whether that move is the best so far.
    pub(super) fn improve(&mut self, mv: M, score: Score) -> bool {
        let better = score > self.score;
        if better {
            *self = Best { score, mv: Some(mv) };
        }
        better
    }
}

impl<G: Game> Search<G> {
    /// Makes `mv`, runs `search` in the new position, and takes the move back.
    pub(super) fn after<T>(&mut self, mv: G::Move, search: impl FnOnce(&mut Self) -> T) -> T {
        self.game.make(mv);
        self.ply = self.ply.next();
        self.counters.nodes += 1;
        let result = search(self);
        self.ply = self.ply.back(1);
        self.game.unmake(mv);
        result
    }

    /// The node as minimax sees it. This alone defines the tree, so every algorithm searches the same one.
    pub(super) fn expand(&mut self, draft: Depth) -> Node<G::Move> {
        self.pv.clear(self.ply.index());
        if let Some(verdict) = self.game.verdict() {
            return Node::leaf(self.terminal_score(verdict));
        } else if draft == 0 {
            return Node::leaf(self.evaluate());
        } else if draft <= self.quiescence && !self.game.in_check() {
            return Node { stand_pat: self.evaluate(), moves: self.game.captures() };
        }
        match self.game.moves() {
            moves if moves.is_empty() => Node::leaf(self.terminal_score(Verdict::Loss)),
            moves => Node { stand_pat: -Score::INFINITE, moves },
        }
    }

    /// The node as alpha-beta sees it: with its moves in order, or with none if its score is known to be
    /// outside the window. The table never gives a score inside, because it could not give the line.
    pub(super) fn enter(&mut self, window: Window, draft: Depth) -> Node<G::Move> {
        self.enter_with(window, draft, false)
    }

    /// Like [`enter`](Self::enter), but with `exact_cutoffs` the table may also give a score inside the window.
    pub(super) fn enter_with(&mut self, window: Window, draft: Depth, exact_cutoffs: bool) -> Node<G::Move> {
        let mut node = self.expand(draft);
        if node.moves.is_empty() || node.stand_pat >= window.beta {
            return Node::leaf(node.stand_pat);
        }
        let entry = self.probe().unwrap_or(Entry::EMPTY);
        let settled = match window.bound(entry.score) {
            Bound::Exact => exact_cutoffs && entry.bound == Some(Bound::Exact),
            side => entry.bound.is_some_and(|bound| bound == side || bound == Bound::Exact),
        };
        if settled && entry.depth == draft {
            return Node::leaf(entry.score);
        }
        if self.ordering {
            let rank = |&mv: &G::Move| (G::encode(mv).get() == entry.best, self.game.move_score(mv));
            node.moves.sort_by_cached_key(|mv| Reverse(rank(mv)));
        }
        node
    }

    /// Stores the node's best score in the table and returns it. `window` is the one that the node was entered with.
    pub(super) fn leave(&mut self, window: Window, draft: Depth, best: Best<G::Move>) -> Score {
        if let (Some(table), Some(mv)) = (&self.table, best.mv) {
            let bound = window.bound(best.score);
            // When every move fails low, none is known to be the best.
            let code = if bound == Bound::Upper { 0 } else { G::encode(mv).get() };
            let score = best.score.delayed(-self.ply.count());
            table.store(
                self.game.key(),
                Entry { best: code, score, bound: Some(bound), depth: draft, ..Entry::EMPTY },
            );
        }
        best.score
    }

    pub(super) fn probe(&self) -> Option<Entry> {
        Some(self.table.as_ref()?.probe(self.game.key())?.at_ply(self.ply))
    }

    fn evaluate(&mut self) -> Score {
        self.counters.leaves += 1;
        Score::from_centipawns(self.game.evaluate())
    }

    fn terminal_score(&mut self, verdict: Verdict) -> Score {
        self.counters.leaves += 1;
        match verdict {
            Verdict::Win => Score::win_at(self.ply),
            Verdict::Draw => Score::DRAW,
            Verdict::Loss => Score::loss_at(self.ply),
        }
    }
}
