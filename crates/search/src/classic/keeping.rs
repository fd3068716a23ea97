//! Three ways to keep the principal variation.

use smallvec::SmallVec;

use super::{Game, Search};
use crate::PvTable;
use crate::ply::{Depth, Ply};

/// Where a search keeps its principal variation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keeping {
    /// In a [`PvTable`], as the engine does. The line is always whole.
    #[default]
    Triangle,
    /// In a buffer in each node's stack frame. The line is always whole.
    Stack,
    /// Nowhere: the moves are read from the transposition table afterwards. The line ends early or goes
    /// astray where an entry has been replaced, and without a table it is empty.
    Table,
}

/// What a node holds of its line.
pub(super) trait Keeper<M>: Default {
    /// Whether an exact score from the table may end a line.
    const TRUSTS_TABLE: bool = false;

    /// Makes the line of the node at `ply` be `best`, followed by `reply`.
    fn extend(&mut self, best: M, reply: &Self, pv: &mut PvTable<M>, ply: Ply);
}

#[derive(Default)]
pub(super) struct Triangle;

impl<M: Copy> Keeper<M> for Triangle {
    fn extend(&mut self, best: M, _: &Self, pv: &mut PvTable<M>, ply: Ply) {
        pv.extend(ply.index(), best);
    }
}

/// Room for the longest line, so that it never leaves the stack.
pub(super) type Buffer<M> = SmallVec<[M; Ply::MAX.index()]>;

impl<M: Copy> Keeper<M> for Buffer<M> {
    fn extend(&mut self, best: M, reply: &Self, _: &mut PvTable<M>, _: Ply) {
        self.clear();
        self.push(best);
        self.extend_from_slice(reply);
    }
}

#[derive(Default)]
pub(super) struct Nowhere;

impl<M> Keeper<M> for Nowhere {
    const TRUSTS_TABLE: bool = true;

    fn extend(&mut self, _: M, _: &Self, _: &mut PvTable<M>, _: Ply) {}
}

impl<G: Game> Search<G> {
    /// Follows the table's moves for as long as they are moves of the tree. That is not counted as work.
    pub(super) fn line_from_table(&mut self, draft: Depth) -> Vec<G::Move> {
        let (work, stored) = (self.work, self.look_up().map_or(0, |entry| entry.best));
        let mut line =
            Vec::from_iter(self.expand(draft).moves.into_iter().find(|&mv| G::code(mv).get() == stored));
        if let Some(&mv) = line.first() {
            line.append(&mut self.after(mv, |search| search.line_from_table(draft - 1)));
        }
        self.work = work;
        line
    }
}
