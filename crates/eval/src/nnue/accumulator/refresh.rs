//! The refresh table, or Finny table: the accumulator last seen with the king on each square. A king that
//! returns finds most pieces where they were.

use yomisuji_board::{Color, Hand, Piece, PieceKind, Placement, Position, Square};

use crate::nnue::features::Indexer;
use crate::nnue::simd::{Block, Simd};
use crate::nnue::transformer::{Swap, Transformer};

/// Room for the 40 pieces of a set, and for what stands in for the kings.
const MAX_SWAPS: usize = 48;

/// The pieces that an accumulator is the sum of.
#[derive(Clone)]
struct Entry {
    squares: [Option<Piece>; Square::COUNT],
    hands: [Hand; 2],
    /// How many times it includes the row of a missing piece.
    missing: i32,
}

/// An entry for each perspective and, if the rows depend on it, each square of its king.
#[derive(Clone)]
pub(super) struct RefreshTable {
    entries: Vec<Entry>,
    accumulators: Vec<Block>,
}

impl RefreshTable {
    pub(super) fn new(transformer: &Transformer) -> RefreshTable {
        let count = 2 * if transformer.has_king_buckets() { Square::COUNT } else { 1 };
        let empty = Entry { squares: [None; Square::COUNT], hands: [Hand::EMPTY; 2], missing: 0 };
        RefreshTable { entries: vec![empty; count], accumulators: transformer.biases().repeat(count) }
    }

    /// The accumulator of `position`, from the rows in which it differs from the entry.
    #[inline(always)]
    pub(super) fn refresh<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        position: &Position,
        (perspective, king): (Color, Square),
    ) -> &[Block] {
        let index = if transformer.has_king_buckets() { 2 * king.index() } else { 0 } + perspective.index();
        let mut swaps = Swaps { rows: [[0; 2]; MAX_SWAPS], counts: [0; 2] };
        self.entries[index].catch_up(&transformer.indexer(perspective, king), position, &mut swaps);

        let accumulator = &mut self.accumulators[index * transformer.blocks()..][..transformer.blocks()];
        let (pairs, last) = swaps.paired(transformer.zero_row()).as_chunks();
        for &pair in pairs {
            transformer.apply::<S, 2>(simd, [widened(pair, 0), widened(pair, 1)], None, accumulator);
        }
        if let &[[off, on]] = last {
            transformer.apply(simd, [[off as usize, on as usize]], None, accumulator);
        }
        accumulator
    }
}

#[inline(always)]
fn widened(pair: [[u32; 2]; 2], at: usize) -> Swap {
    [pair[at][0] as usize, pair[at][1] as usize]
}

/// The rows to turn off and on. Any two may be swapped for each other.
struct Swaps {
    rows: [[u32; 2]; MAX_SWAPS],
    counts: [usize; 2],
}

impl Swaps {
    #[inline(always)]
    fn push(&mut self, row: usize, is_on: bool) {
        let side = usize::from(is_on);
        self.rows[self.counts[side]][side] = row as u32;
        self.counts[side] += 1;
    }

    /// As many rows are turned off as are turned on, unless the entry was empty.
    #[inline(always)]
    fn paired(&mut self, zero_row: usize) -> &[[u32; 2]] {
        while self.counts[0] != self.counts[1] {
            self.push(zero_row, self.counts[1] < self.counts[0]);
        }
        &self.rows[..self.counts[0]]
    }
}

impl Entry {
    /// Records the pieces of `position`, and lists the rows that this changes.
    #[inline(always)]
    fn catch_up(&mut self, indexer: &Indexer, position: &Position, swaps: &mut Swaps) {
        for square in position.differences(&self.squares) {
            let now = position.piece_at(square);
            if let Some(piece) = std::mem::replace(&mut self.squares[square.index()], now) {
                swaps.push(indexer.row(Placement::Board(piece, square).into()), false);
            }
            if let Some(piece) = now {
                swaps.push(indexer.row(Placement::Board(piece, square).into()), true);
            }
        }
        let mut pieces = position.occupied().len();
        for color in Color::ALL {
            let before = std::mem::replace(&mut self.hands[color.index()], position.hand(color));
            for kind in PieceKind::IN_HAND {
                let (then, now) = (before.count(kind), position.hand(color).count(kind));
                for below in then.min(now)..then.max(now) {
                    swaps.push(
                        indexer.row(Placement::Hand(Piece::new(color, kind), below).into()),
                        now > then,
                    );
                }
                pieces += usize::from(now);
            }
        }
        let missing = indexer.missing(pieces);
        for _ in 0..missing.abs_diff(self.missing) {
            swaps.push(indexer.missing_row(), missing > self.missing);
        }
        self.missing = missing;
    }
}
