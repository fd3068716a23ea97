//! The sums of the active rows, kept for each ply and brought up to date only when asked for.

mod cache;
mod step;

use yomisuji_board::{Change, Color, Position, Square};

use self::cache::Cache;
use self::step::Step;
use crate::simd::Block;
use crate::transformer::Transformer;

#[derive(Clone, Copy)]
struct Frame {
    /// The move that led here. That of the bottom frame means nothing.
    step: Step,
    /// For each side's view, whether its sums are up to date.
    ready: [bool; 2],
}

const BOTTOM: Frame = Frame { step: Step::NONE, ready: [false; 2] };

/// A stack of accumulators, one for each ply and view.
#[derive(Clone)]
pub(crate) struct Accumulators {
    frames: Vec<Frame>,
    /// Frame after frame, the sums of Black's view and then those of White's.
    sums: Vec<Block>,
    cache: Cache,
}

impl Accumulators {
    pub(crate) fn new(transformer: &Transformer) -> Accumulators {
        Accumulators { frames: vec![BOTTOM], sums: Vec::new(), cache: Cache::new(transformer) }
    }

    pub(crate) fn reset(&mut self) {
        self.frames.clear();
        self.frames.push(BOTTOM);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) {
        self.frames.push(Frame { step: Step::of(change), ready: [false; 2] });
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
        // The usual widths get code of their own, which has no loops.
        let advanced = match transformer.blocks() {
            4 => self.advance(transformer, 4, kings),
            8 => self.advance(transformer, 8, kings),
            _ => false,
        };
        if !advanced {
            let end = self.frames.len() * 2 * transformer.blocks();
            if self.sums.len() < end {
                self.sums.resize(2 * end, Block::ZERO);
            }
            for view in Color::ALL {
                self.catch_up(transformer, position, view, kings[view.index()]);
            }
        }
    }

    /// The updated sums of the top frame: those of `us`, then the opponent's.
    #[inline(always)]
    pub(crate) fn top(&self, transformer: &Transformer, us: Color) -> [&[Block]; 2] {
        let (blocks, top) = (transformer.blocks(), self.frames.len() - 1);
        [us, !us].map(|view| &self.sums[(2 * top + view.index()) * blocks..][..blocks])
    }

    /// The usual case: the frame below is ready and has the same rows. Tells whether that was so.
    #[inline(always)]
    fn advance(&mut self, transformer: &Transformer, blocks: usize, kings: [Square; 2]) -> bool {
        let count = self.frames.len();
        let [.., below, top] = &mut self.frames[..] else { return false };
        if below.ready != [true; 2] || transformer.by_king() && top.step.king.is_some() {
            return false;
        }
        let Some(sums) = self.sums.get_mut((count - 2) * 2 * blocks..count * 2 * blocks) else {
            return false;
        };
        let (before, after) = sums.split_at_mut(2 * blocks);
        for view in Color::ALL {
            let (rows, own) =
                (transformer.rows(transformer.bucket(view, kings[view.index()])), view.index() * blocks);
            top.step.apply(rows, view, &before[own..][..blocks], &mut after[own..][..blocks]);
        }
        top.ready = [true; 2];
        true
    }

    /// Fills in every frame on the way up from the latest ready one, since the siblings will need them too.
    #[inline(always)]
    fn catch_up(&mut self, transformer: &Transformer, position: &Position, view: Color, king: Square) {
        let (top, blocks, bucket) =
            (self.frames.len() - 1, transformer.blocks(), transformer.bucket(view, king));
        let (sums, rows) = (&mut self.sums[view.index() * blocks..], transformer.rows(bucket));

        let mut base = top;
        while !self.frames[base].ready[view.index()] {
            if base == 0 || transformer.by_king() && self.frames[base].step.king == Some(view) {
                sums[2 * top * blocks..][..blocks]
                    .copy_from_slice(self.cache.sums(rows, bucket, position, view));
                self.frames[top].ready[view.index()] = true;
                return;
            }
            base -= 1;
        }
        for ply in base + 1..top + 1 {
            let (before, after) = sums[2 * (ply - 1) * blocks..].split_at_mut(2 * blocks);
            self.frames[ply].step.apply(rows, view, &before[..blocks], &mut after[..blocks]);
            self.frames[ply].ready[view.index()] = true;
        }
    }
}
