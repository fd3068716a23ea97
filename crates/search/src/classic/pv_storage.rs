//! Three ways to keep the principal variation.

use smallvec::SmallVec;

use super::{Game, Search};
use crate::PvTable;
use crate::ply::{Depth, Ply};

/// Where a search keeps its principal variation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PvStorage {
    /// The PV is kept in a [`PvTable`], as the engine's is, and is always whole.
    #[default]
    Triangular,
    /// The PV is kept in a buffer in each node's stack frame, and is always whole.
    Stack,
    /// The PV is read from the transposition table after the search. It ends early or goes astray where an entry has
    /// been replaced, and without a table it is empty.
    TranspositionTable,
}

/// What a node holds of its PV, under one kind of [`PvStorage`].
pub(super) trait NodePv<M>: Default {
    /// Whether an exact score from the table may end a line.
    const EXACT_CUTOFFS: bool = false;

    /// Sets the PV of the node at `ply` to `best`, followed by `reply`.
    fn extend(&mut self, best: M, reply: &Self, pv: &mut PvTable<M>, ply: Ply);
}

#[derive(Default)]
pub(super) struct Triangular;

impl<M: Copy> NodePv<M> for Triangular {
    fn extend(&mut self, best: M, _: &Self, pv: &mut PvTable<M>, ply: Ply) {
        pv.extend(ply.index(), best);
    }
}

/// A buffer with room for the longest line, so that it never spills to the heap.
pub(super) type Buffer<M> = SmallVec<[M; Ply::MAX.index()]>;

impl<M: Copy> NodePv<M> for Buffer<M> {
    fn extend(&mut self, best: M, reply: &Self, _: &mut PvTable<M>, _: Ply) {
        self.clear();
        self.push(best);
        self.extend_from_slice(reply);
    }
}

#[derive(Default)]
pub(super) struct NoPv;

impl<M> NodePv<M> for NoPv {
    const EXACT_CUTOFFS: bool = true;

    fn extend(&mut self, _: M, _: &Self, _: &mut PvTable<M>, _: Ply) {}
}

impl<G: Game> Search<G> {
    /// Follows the table's moves for as long as they are moves of the tree. The counters ignore these moves.
    pub(super) fn pv_from_table(&mut self, draft: Depth) -> Vec<G::Move> {
        let (counters, stored) = (self.counters, self.probe().map_or(0, |entry| entry.best));
        let mut line =
            Vec::from_iter(self.expand(draft).moves.into_iter().find(|&mv| G::encode(mv).get() == stored));
        if let Some(&mv) = line.first() {
            line.append(&mut self.after(mv, |search| search.pv_from_table(draft - 1)));
        }
        self.counters = counters;
        line
    }
}
