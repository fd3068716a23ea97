//! The sums last seen with the king on each square. A king that returns finds most pieces where they were.

use yomisuji_board::{Color, Hand, Piece, PieceKind, Placement, Position, Square};

use crate::features::{MISSING, input};
use crate::simd::Block;
use crate::transformer::{Rows, Transformer};

const FULL_SET: usize = 40;

#[derive(Clone)]
struct Entry {
    sums: Vec<Block>,
    squares: [Option<Piece>; Square::COUNT],
    hands: [Hand; 2],
    /// How many times `sums` includes the row of a missing piece.
    missing: usize,
}

/// An entry for each bucket and view.
#[derive(Clone)]
pub(super) struct Cache(Vec<Entry>);

impl Cache {
    pub(super) fn new(transformer: &Transformer) -> Cache {
        let sums = transformer.biases().to_vec();
        let empty = Entry { sums, squares: [None; Square::COUNT], hands: [Hand::EMPTY; 2], missing: 0 };
        Cache(vec![empty; 2 * if transformer.by_king() { Square::COUNT } else { 1 }])
    }

    /// The sums of `position`, from the rows in which it differs from the entry.
    #[inline(always)]
    pub(super) fn sums(
        &mut self,
        rows: Rows<'_>,
        bucket: usize,
        position: &Position,
        view: Color,
    ) -> &[Block] {
        let entry = &mut self.0[2 * bucket + view.index()];
        entry.match_board(rows, position, view);
        let held = entry.match_hands(rows, position, view);
        let missing = FULL_SET.saturating_sub(position.occupied().len() + held);
        for _ in entry.missing..missing {
            entry.add(rows.get(MISSING));
        }
        for _ in missing..entry.missing {
            entry.subtract(rows.get(MISSING));
        }
        entry.missing = missing;
        &entry.sums
    }
}

impl Entry {
    #[inline(always)]
    fn match_board(&mut self, rows: Rows<'_>, position: &Position, view: Color) {
        for square in position.differences(&self.squares) {
            let now = position.piece_at(square);
            if let Some(piece) = std::mem::replace(&mut self.squares[square.index()], now) {
                self.subtract(rows.get(input(Placement::Board(piece, square), view)));
            }
            if let Some(piece) = now {
                self.add(rows.get(input(Placement::Board(piece, square), view)));
            }
        }
    }

    /// Returns the number of pieces in both hands.
    #[inline(always)]
    fn match_hands(&mut self, rows: Rows<'_>, position: &Position, view: Color) -> usize {
        let mut held = 0;
        for color in Color::ALL {
            let before = std::mem::replace(&mut self.hands[color.index()], position.hand(color));
            for kind in PieceKind::IN_HAND {
                let (then, now) = (before.count(kind), position.hand(color).count(kind));
                for below in then.min(now)..then.max(now) {
                    let row = rows.get(input(Placement::Hand(Piece::new(color, kind), below), view));
                    if now > then { self.add(row) } else { self.subtract(row) }
                }
                held += usize::from(now);
            }
        }
        held
    }

    #[inline(always)]
    fn add(&mut self, row: &[Block]) {
        for (sum, &weights) in self.sums.iter_mut().zip(row) {
            *sum = *sum + weights;
        }
    }

    #[inline(always)]
    fn subtract(&mut self, row: &[Block]) {
        for (sum, &weights) in self.sums.iter_mut().zip(row) {
            *sum = *sum - weights;
        }
    }
}
