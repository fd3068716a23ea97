//! The sums of the active rows, kept for each ply and brought up to date only when asked for.

mod cache;

use yomisuji_board::{Change, Color, Piece, PieceKind, Position, Square};

use self::cache::Cache;
use crate::features::input;
use crate::simd::Block;
use crate::transformer::{Rows, Transformer};

#[derive(Clone, Copy)]
struct Frame {
    /// The move that led here; none at the bottom.
    change: Option<Change>,
    /// For each side's view, whether its sums are up to date.
    ready: [bool; 2],
}

const BOTTOM: Frame = Frame { change: None, ready: [false; 2] };

/// A stack of accumulators, one for each ply and view.
#[derive(Clone)]
pub(crate) struct Accumulators {
    frames: Vec<Frame>,
    /// For each view, the sums of frame after frame.
    sums: [Vec<Block>; 2],
    cache: Cache,
}

impl Accumulators {
    pub(crate) fn new(transformer: &Transformer) -> Accumulators {
        Accumulators { frames: vec![BOTTOM], sums: Default::default(), cache: Cache::new(transformer) }
    }

    pub(crate) fn reset(&mut self) {
        self.frames.clear();
        self.frames.push(BOTTOM);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) {
        self.frames.push(Frame { change: Some(change), ready: [false; 2] });
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.frames.truncate(self.frames.len().max(2) - 1);
    }

    #[inline(always)]
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.ready == [true; 2])
    }

    /// Works out the sums of the top frame, which is that of `position`.
    #[inline(always)]
    pub(crate) fn update(&mut self, transformer: &Transformer, position: &Position, kings: [Square; 2]) {
        let end = self.frames.len() * transformer.blocks();
        for view in Color::ALL {
            if self.sums[view.index()].len() < end {
                self.sums[view.index()].resize(2 * end, Block::ZERO);
            }
            self.catch_up(transformer, position, view, kings[view.index()].seen_by(view));
        }
    }

    /// The updated sums of the top frame: those of `us`, then the opponent's.
    #[inline(always)]
    pub(crate) fn top(&self, transformer: &Transformer, us: Color) -> [&[Block]; 2] {
        let end = self.frames.len() * transformer.blocks();
        let top = end - transformer.blocks()..end;
        [&self.sums[us.index()][top.clone()], &self.sums[(!us).index()][top]]
    }

    /// Fills in every frame on the way up from the latest ready one, since the siblings will need them too.
    #[inline(always)]
    fn catch_up(&mut self, transformer: &Transformer, position: &Position, view: Color, king: Square) {
        let (top, blocks, bucket) = (self.frames.len() - 1, transformer.blocks(), transformer.bucket(king));
        let (sums, rows) = (&mut self.sums[view.index()], transformer.rows(bucket));
        let changes_rows = |change: Change| -> bool {
            transformer.by_king() && change.moved.before.piece() == Piece::new(view, PieceKind::King)
        };

        let mut base = top;
        while !self.frames[base].ready[view.index()] {
            if self.frames[base].change.is_none_or(changes_rows) {
                sums[top * blocks..][..blocks].copy_from_slice(self.cache.sums(rows, bucket, position, view));
                self.frames[top].ready[view.index()] = true;
                return;
            }
            base -= 1;
        }
        for ply in base + 1..top + 1 {
            let frame = &mut self.frames[ply];
            let (before, after) = sums[(ply - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
            if let Some(change) = &frame.change {
                apply(rows, change, view, before, after);
            }
            frame.ready[view.index()] = true;
        }
    }
}

/// Adds and subtracts all the rows of a move in one pass.
#[inline(always)]
fn apply(rows: Rows<'_>, change: &Change, view: Color, before: &[Block], after: &mut [Block]) {
    let (left, entered) =
        (rows.get(input(change.moved.before, view)), rows.get(input(change.moved.after, view)));
    let (before, after) = (&before[..left.len()], &mut after[..left.len()]);
    if let Some(captured) = change.captured {
        let (taken, held) = (rows.get(input(captured.before, view)), rows.get(input(captured.after, view)));
        for at in 0..after.len() {
            after[at] = before[at] - left[at] + entered[at] - taken[at] + held[at];
        }
    } else {
        for at in 0..after.len() {
            after[at] = before[at] - left[at] + entered[at];
        }
    }
}
