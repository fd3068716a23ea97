//! What one move does to an accumulator.

use yomisuji_board::{Change, Color, PieceKind, Transfer};

use crate::nnue::features::{Feature, Indexer};
use crate::nnue::simd::{Block, Simd};
use crate::nnue::transformer::{Swap, Transformer};

/// A move, as the features that it changes (the "dirty pieces"): of each piece, the old and the new one.
#[derive(Clone, Copy, Default)]
pub(super) struct Delta {
    moved: [Feature; 2],
    captured: Option<[Feature; 2]>,
    /// The side whose king moved.
    pub(super) king: Option<Color>,
}

impl Delta {
    #[inline(always)]
    pub(super) fn of(change: Change) -> Delta {
        let piece = change.moved.after.piece();
        Delta {
            moved: features(change.moved),
            captured: change.captured.map(features),
            king: (piece.kind() == PieceKind::King).then_some(piece.color()),
        }
    }

    /// Calls `visit` with the rows of each piece.
    #[inline(always)]
    pub(super) fn for_each_swap(&self, indexer: &Indexer, mut visit: impl FnMut(Swap)) {
        visit(swap(indexer, self.moved));
        if let Some(captured) = self.captured {
            visit(swap(indexer, captured));
        }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        simd: S,
        transformer: &Transformer,
        indexer: &Indexer,
        before: &[Block],
        after: &mut [Block],
    ) {
        let moved = swap(indexer, self.moved);
        match self.captured {
            Some(captured) => transformer.apply(simd, [moved, swap(indexer, captured)], Some(before), after),
            None => transformer.apply(simd, [moved], Some(before), after),
        }
    }
}

#[inline(always)]
fn features(transfer: Transfer) -> [Feature; 2] {
    [transfer.before.into(), transfer.after.into()]
}

#[inline(always)]
fn swap(indexer: &Indexer, [before, after]: [Feature; 2]) -> Swap {
    [indexer.row(before), indexer.row(after)]
}
