//! The neighbour inputs (駒の連結): each two pieces that stand near each other. Stored networks depend on every number here.
//!
//! A shape, such as a pawn under a gold, means much the same on any file, so few games teach it. Each input has one
//! weight, which goes straight to the output.

use yomisuji_board::{Bitboard, Color, Piece, Position, Square};

/// Neighbours are at most so many files apart, and so many ranks.
pub(crate) const FILE_REACH: usize = 1;
pub(crate) const RANK_REACH: usize = 2;
pub(crate) const RANKS: usize = 9;

/// How many shapes two neighbours can make.
pub const NEIGHBOUR_SHAPES: usize = (FILE_REACH + 1) * (RANK_REACH + 1) * Piece::SLOTS * Piece::SLOTS;
/// There is an input for each shape on the first rank, then for each on the second, and so on.
pub const NEIGHBOUR_INPUTS: usize = RANKS * NEIGHBOUR_SHAPES;

/// The [`Piece::index`] on each square, or 0.
pub type Mailbox = [u8; Square::COUNT];

/// A position's pieces, as the neighbour inputs need them.
#[inline(always)]
pub fn mailbox(position: &Position) -> Mailbox {
    let piece = |index| Square::from_index(index).and_then(|square| position.piece_at(square));
    std::array::from_fn(|index| piece(index).map_or(0, Piece::index) as u8)
}

/// A piece on its rank. Of two neighbours the lesser comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    /// From 0.
    pub(crate) rank: usize,
    pub(crate) piece: usize,
}

impl Neighbour {
    #[inline(always)]
    fn seen_by_white(self) -> Neighbour {
        Neighbour { rank: RANKS - 1 - self.rank, piece: self.piece ^ (Piece::SLOTS / 2) }
    }

    /// The inputs that it makes with a piece so many files away: as Black sees them, and as White does.
    #[inline(always)]
    pub(crate) fn inputs(self, other: Neighbour, files: usize) -> [usize; 2] {
        let input = |one: Neighbour, other: Neighbour| {
            let (first, second) = (one.min(other), one.max(other));
            let offset = (second.rank - first.rank) * (FILE_REACH + 1) + files;
            first.rank * NEIGHBOUR_SHAPES
                + (offset * Piece::SLOTS + first.piece) * Piece::SLOTS
                + second.piece
        };
        [input(self, other), input(self.seen_by_white(), other.seen_by_white())]
    }
}

/// Shows `visit` each two neighbours' inputs: as `side` sees them, which counts for it, and as its opponent does,
/// which counts against it.
#[inline(always)]
pub fn neighbour_inputs(mailbox: &Mailbox, side: Color, mut visit: impl FnMut([usize; 2])) {
    let occupied = (0..Square::COUNT).fold(0, |set, square| set | u128::from(mailbox[square] != 0) << square);
    let mut left = Bitboard::from_bits(occupied);
    let on = |square: usize| Neighbour { rank: square % RANKS, piece: mailbox[square].into() };
    while let Some(square) = left.next().map(Square::index) {
        for other in (left & Bitboard::from_bits(NEAR[square])).map(Square::index) {
            let inputs = on(square).inputs(on(other), other / RANKS - square / RANKS);
            visit([inputs[side.index()], inputs[(!side).index()]]);
        }
    }
}

/// The squares within reach of each.
static NEAR: [u128; Square::COUNT] = {
    let (mut near, mut pair) = ([0; Square::COUNT], 0);
    while pair < Square::COUNT * Square::COUNT {
        let (one, other) = (pair / Square::COUNT, pair % Square::COUNT);
        if (one / RANKS).abs_diff(other / RANKS) <= FILE_REACH
            && (one % RANKS).abs_diff(other % RANKS) <= RANK_REACH
        {
            near[one] |= 1 << other;
        }
        pair += 1;
    }
    near
};
