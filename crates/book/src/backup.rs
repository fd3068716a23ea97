//! Backing scores up by minimax, through transpositions and cycles.

mod retrograde;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use yomisuji_board::Move;

use self::retrograde::{Game, Verdict};
use crate::graph::{BookGraph, Entry, Id};
use crate::rotation;

impl BookGraph {
    /// Gives each move that leads to a position with scores minus the best score there, and that best move as its reply.
    /// Returns the number of scores that changed.
    ///
    /// Endless repetition scores 0, and a perpetual check loses. A legal move that transposes into the book counts even
    /// if it is not listed, and is added where it is the best. A position with no scores is left as it is.
    pub fn back_up(&mut self) -> usize {
        let scored = Vec::from_iter(self.ids().map(|id| self.is_scored(id)));
        self.ids().filter(|&id| scored[id as usize]).for_each(|id| self.forget_false_zeros(id));
        let (game, moves) = self.game(scored);
        let verdicts = game.solve();
        let links = |id: Id| game.links(id).map(|link| (moves[link], game.child(link)));
        let mut changed = 0;
        for id in self.ids() {
            let Some(Verdict { score, via }) = verdicts.of(id) else { continue };
            // The book's own order settles a tie, so that a second back-up changes nothing.
            let rank = |mv| self.entries(id).iter().position(|entry| entry.mv == mv).unwrap_or(usize::MAX);
            let sooner = links(id).filter(|&(_, child)| verdicts.makes_progress(id, child));
            let link_to_best = via.and_then(|via| {
                sooner.min_by_key(|&(mv, _)| rank(mv)).or_else(|| links(id).find(|&(_, child)| child == via))
            });
            let link_to_best = link_to_best.map(|(mv, _)| mv);
            if let Some(mv) = link_to_best {
                self.entry(id, mv);
            }
            let entries = self.entries_mut(id);
            for (mv, child) in links(id) {
                let Some(entry) = entries.iter_mut().find(|entry| entry.mv == mv) else { continue };
                let score = verdicts.of(child).map(|verdict| -verdict.score);
                changed += usize::from(entry.score() != score);
                entry.set_score(score);
            }
            // Among equal scores the move that makes progress goes first, and not one that goes round a cycle.
            let is_best = |entry: &Entry| match link_to_best {
                Some(mv) => entry.mv == mv,
                None => entry.score() == Some(score) && links(id).all(|(mv, _)| mv != entry.mv),
            };
            entries.sort_by_key(|entry| Reverse((is_best(entry), entry.score())));
        }
        for id in self.ids() {
            links(id).for_each(|(mv, child)| self.take_reply(id, mv, child));
        }
        changed
    }

    /// Beside searched moves, 0 at depth 0 stands for no score, unless the book gives other scores no depth either.
    fn forget_false_zeros(&mut self, id: Id) {
        let entries = self.entries_mut(id);
        if entries.iter().all(|entry| entry.depth > 0 || entry.is_unscored()) {
            entries.iter_mut().filter(|entry| entry.is_unscored()).for_each(|entry| entry.set_score(None));
        }
    }

    /// The game that the `scored` positions make, and the move of each of its links.
    fn game(&self, mut scored: Vec<bool>) -> (Game, Vec<Move>) {
        let (mut game, mut moves, mut is_sound) = (Game::default(), Vec::new(), true);
        for id in self.ids() {
            if !scored[id as usize] {
                game.push([], None, false);
                continue;
            }
            let (position, first) = (self.position(id), moves.len());
            let legal = || self.entries(id).iter().filter(|entry| position.is_legal(entry.mv));
            let links = self.transpositions(&position).filter(|&(_, child)| scored[child as usize]);
            let links = Vec::from_iter(links);
            moves.extend(links.iter().map(|&(mv, _)| mv));
            let leaves = legal().filter(|entry| !moves[first..].contains(&entry.mv));
            let best_leaf = leaves.filter_map(|entry| entry.score()).max();
            game.push(links.iter().map(|&(_, child)| child), best_leaf, position.in_check());
            if legal().all(|entry| entry.is_unscored()) {
                (scored[id as usize], is_sound) = (false, false);
            }
        }
        // Only illegal moves had scores in some position, so the links to it were wrong.
        if is_sound { (game, moves) } else { self.game(scored) }
    }

    /// Gives a listed move the best move of `child` as its reply, and a depth if it has none of its own.
    fn take_reply(&mut self, id: Id, mv: Move, child: Id) {
        let best = self.entries(child)[0];
        let is_rotated = self.node(id).packed.side_to_move() == self.node(child).packed.side_to_move();
        if let Some(entry) = self.entries_mut(id).iter_mut().find(|entry| entry.mv == mv) {
            entry.reply = Some(if is_rotated { rotation::of_move(best.mv) } else { best.mv });
            if entry.depth == 0 {
                entry.depth = best.depth.saturating_add(1);
            }
        }
    }
}
