//! What every algorithm does at a node: the rules, the horizon, quiescence, the table and move ordering.

use std::cmp::Reverse;

use super::{Game, Search, Verdict, Window};
use crate::ply::Depth;
use crate::transposition::Entry;
use crate::{Bound, Score};

/// The choices of the side to move. A leaf has a value and no moves.
pub(super) struct Node<M> {
    /// What it has without moving: the verdict or the evaluation, or less than any score if it must move.
    pub(super) standing: Score,
    pub(super) moves: Vec<M>,
}

/// The best of a node's choices so far.
pub(super) struct Best<M> {
    pub(super) score: Score,
    mv: Option<M>,
}

impl<M> Node<M> {
    fn leaf(value: Score) -> Node<M> {
        Node { standing: value, moves: Vec::new() }
    }

    pub(super) fn split(self) -> (Best<M>, Vec<M>) {
        (Best { score: self.standing, mv: None }, self.moves)
    }
}

impl<M> Best<M> {
    /// Takes in the score of a move, and tells whether it is the best so far.
    pub(super) fn improve(&mut self, mv: M, score: Score) -> bool {
        let better = score > self.score;
        if better {
            *self = Best { score, mv: Some(mv) };
        }
        better
    }
}

impl<G: Game> Search<G> {
    /// The result of `search` in the position that `mv` leads to.
    pub(super) fn after<T>(&mut self, mv: G::Move, search: impl FnOnce(&mut Self) -> T) -> T {
        self.game.make(mv);
        self.ply = self.ply.next();
        self.work.nodes += 1;
        let result = search(self);
        self.ply = self.ply.back(1);
        self.game.unmake(mv);
        result
    }

    /// The node as minimax sees it. This alone defines the tree, so every algorithm searches the same one.
    pub(super) fn expand(&mut self, draft: Depth) -> Node<G::Move> {
        self.pv.clear(self.ply.index());
        if let Some(verdict) = self.game.verdict() {
            return Node::leaf(self.judge(verdict));
        } else if draft == 0 {
            return Node::leaf(self.evaluate());
        } else if draft <= self.quiescence && !self.game.in_check() {
            return Node { standing: self.evaluate(), moves: self.game.captures() };
        }
        match self.game.moves() {
            moves if moves.is_empty() => Node::leaf(self.judge(Verdict::Loss)),
            moves => Node { standing: -Score::INFINITE, moves },
        }
    }

    /// The node as alpha-beta sees it: with its moves in order, or with none if its score is known to be
    /// outside the window. The table never gives a score inside, because it could not give the line.
    pub(super) fn enter(&mut self, window: Window, draft: Depth) -> Node<G::Move> {
        self.enter_trusting(window, draft, false)
    }

    /// The same, but the table may give a score inside the window if `trusts_exact`.
    pub(super) fn enter_trusting(
        &mut self,
        window: Window,
        draft: Depth,
        trusts_exact: bool,
    ) -> Node<G::Move> {
        let mut node = self.expand(draft);
        if node.moves.is_empty() || node.standing >= window.beta {
            return Node::leaf(node.standing);
        }
        let entry = self.look_up().unwrap_or(Entry::EMPTY);
        let settled = match window.bound(entry.score) {
            Bound::Exact => trusts_exact && entry.bound == Some(Bound::Exact),
            side => entry.bound.is_some_and(|bound| bound == side || bound == Bound::Exact),
        };
        if settled && entry.depth == draft {
            return Node::leaf(entry.score);
        }
        if self.ordering {
            let rank = |&mv: &G::Move| (G::code(mv).get() == entry.best, self.game.urgency(mv));
            node.moves.sort_by_cached_key(|mv| Reverse(rank(mv)));
        }
        node
    }

    /// Stores what the node's moves gave in the window that it was entered with, and returns that.
    pub(super) fn leave(&mut self, window: Window, draft: Depth, best: Best<G::Move>) -> Score {
        if let (Some(table), Some(mv)) = (&self.table, best.mv) {
            let bound = window.bound(best.score);
            // When every move fails low, none is known to be the best.
            let code = if bound == Bound::Upper { 0 } else { G::code(mv).get() };
            let score = best.score.delayed(-self.ply.count());
            table.store(
                self.game.key(),
                Entry { best: code, score, bound: Some(bound), depth: draft, ..Entry::EMPTY },
            );
        }
        best.score
    }

    pub(super) fn look_up(&self) -> Option<Entry> {
        Some(self.table.as_ref()?.probe(self.game.key())?.at_ply(self.ply))
    }

    fn evaluate(&mut self) -> Score {
        self.work.leaves += 1;
        Score::evaluation(self.game.evaluate())
    }

    fn judge(&mut self, verdict: Verdict) -> Score {
        self.work.leaves += 1;
        match verdict {
            Verdict::Win => Score::win_at(self.ply),
            Verdict::Draw => Score::DRAW,
            Verdict::Loss => Score::loss_at(self.ply),
        }
    }
}
