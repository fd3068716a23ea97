//! The accumulators: each perspective's sum of its active rows. They are kept for each ply, and updated
//! lazily, only when they are asked for.

mod delta;
mod refresh;

use yomisuji_board::{Change, Color, Position, Square};

use self::delta::Delta;
use self::refresh::RefreshTable;
use super::simd::{Block, Simd};
use super::stacks::Progress;
use super::transformer::Transformer;

/// How much to prefetch of a row that is turned off, which a sibling has often left in the cache, and of one that is
/// turned on. The processor follows on by itself, and asking for whole rows only holds up the search's own loads.
const PREFETCHED_LINES: [usize; 2] = [2, 4];

#[derive(Clone, Copy, Default)]
struct Frame {
    /// The move that led here. The bottom frame has none, and ignores this field.
    delta: Delta,
    /// For each perspective, whether its accumulator is up to date.
    computed: [bool; 2],
    /// The sum over a [`Progress`] table, once it has been asked for.
    progress: Option<i64>,
}

/// A stack of accumulators, one for each ply and perspective.
#[derive(Clone)]
pub(crate) struct Accumulators {
    frames: Vec<Frame>,
    /// The accumulators of every frame in turn: Black's and then White's.
    values: Vec<Block>,
    refresh_table: RefreshTable,
}

impl Accumulators {
    pub(crate) fn new(transformer: &Transformer) -> Accumulators {
        let refresh_table = RefreshTable::new(transformer);
        Accumulators { frames: vec![Frame::default()], values: Vec::new(), refresh_table }
    }

    pub(crate) fn reset(&mut self) {
        self.frames.clear();
        self.frames.push(Frame::default());
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) {
        self.frames.push(Frame { delta: Delta::of(change), computed: [false; 2], progress: None });
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.frames.truncate(self.frames.len().max(2) - 1);
    }

    #[inline(always)]
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.computed == [true; 2])
    }

    /// The updated accumulators of the top frame: that of `us`, then the opponent's.
    #[inline(always)]
    pub(crate) fn top(&self, transformer: &Transformer, us: Color) -> [&[Block]; 2] {
        let blocks = transformer.blocks();
        let (black, white) =
            self.values[2 * (self.frames.len() - 1) * blocks..][..2 * blocks].split_at(blocks);
        if us == Color::Black { [black, white] } else { [white, black] }
    }

    /// Starts loading the rows of the latest move.
    pub(crate) fn prefetch(&self, transformer: &Transformer, kings: [Square; 2]) {
        let Some(Frame { delta, .. }) = self.frames.last() else { return };
        for perspective in Color::ALL {
            if !(transformer.has_king_buckets() && delta.king == Some(perspective)) {
                let indexer = &transformer.indexer(perspective, kings[perspective.index()]);
                delta.for_each_swap(
                    indexer,
                    #[inline(always)]
                    |[off, on]| {
                        transformer.prefetch(off, PREFETCHED_LINES[0]);
                        transformer.prefetch(on, PREFETCHED_LINES[1]);
                    },
                );
            }
        }
    }

    /// Updates the top frame in the usual case, that the one below is computed and has the same king buckets.
    /// Returns whether it could. A caller that knows the transformer's `blocks` as a constant gets no loops.
    #[inline(always)]
    pub(crate) fn advance<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        blocks: usize,
        kings: [Square; 2],
    ) -> bool {
        let count = self.frames.len();
        let [.., below, top] = &mut self.frames[..] else { return false };
        if below.computed != [true; 2] || transformer.has_king_buckets() && top.delta.king.is_some() {
            return false;
        }
        let Some(values) = self.values.get_mut((count - 2) * 2 * blocks..count * 2 * blocks) else {
            return false;
        };
        let (before, after) = values.split_at_mut(2 * blocks);
        let ((black_before, white_before), (black_after, white_after)) =
            (before.split_at(blocks), after.split_at_mut(blocks));
        top.delta.apply(
            simd,
            transformer,
            &transformer.indexer(Color::Black, kings[0]),
            black_before,
            black_after,
        );
        top.delta.apply(
            simd,
            transformer,
            &transformer.indexer(Color::White, kings[1]),
            white_before,
            white_after,
        );
        top.computed = [true; 2];
        true
    }

    /// Updates one perspective of the top frame, which is that of `position`. It fills in every frame on the way
    /// up from the latest computed one, since the siblings will need them too.
    #[inline(always)]
    pub(crate) fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        position: &Position,
        (perspective, king): (Color, Square),
    ) {
        let (top, blocks, side) = (self.frames.len() - 1, transformer.blocks(), perspective.index());
        if self.values.len() < 2 * (top + 1) * blocks {
            self.values.resize(4 * (top + 1) * blocks, Block::ZERO);
        }
        let values = &mut self.values[side * blocks..];

        let mut base = top;
        while !self.frames[base].computed[side] {
            if base == 0
                || transformer.has_king_buckets() && self.frames[base].delta.king == Some(perspective)
            {
                let refreshed = self.refresh_table.refresh(simd, transformer, position, (perspective, king));
                values[2 * top * blocks..][..blocks].copy_from_slice(refreshed);
                self.frames[top].computed[side] = true;
                return;
            }
            base -= 1;
        }
        let indexer = &transformer.indexer(perspective, king);
        for ply in base + 1..top + 1 {
            let (before, after) = values[2 * (ply - 1) * blocks..].split_at_mut(2 * blocks);
            self.frames[ply].delta.apply(simd, transformer, indexer, &before[..blocks], &mut after[..blocks]);
            self.frames[ply].computed[side] = true;
        }
    }

    /// The sum over `table` of the top frame, which is that of `position`. It is updated as the accumulators are.
    #[inline(never)]
    pub(crate) fn progress(&mut self, table: &Progress, position: &Position, kings: [Square; 2]) -> i64 {
        let top = self.frames.len() - 1;
        let base =
            self.frames.iter().rposition(|frame| frame.progress.is_some() || frame.delta.king.is_some());
        let Some((base, mut sum)) = base.and_then(|base| Some((base, self.frames[base].progress?))) else {
            return *self.frames[top].progress.insert(table.sum(position, kings));
        };
        let indexers = Progress::indexers(kings);
        for frame in &mut self.frames[base + 1..] {
            for indexer in &indexers {
                frame.delta.for_each_swap(indexer, |[off, on]| {
                    sum += table.weight(on) - table.weight(off);
                });
            }
            frame.progress = Some(sum);
        }
        sum
    }
}
