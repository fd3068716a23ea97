//! The neighbour inputs (駒の連結): each two pieces that stand near each other. Stored networks depend on every number here.
//!
//! A shape, such as a pawn under a gold, means much the same on any file, so few games teach it. Each input has one
//! weight, which goes straight to the output.

use std::sync::LazyLock;

use yomisuji_board::{Bitboard, Color, Piece, Position, Square};

/// Neighbours are at most so many files apart, and so many ranks.
pub(crate) const FILE_REACH: usize = 1;
pub(crate) const RANK_REACH: usize = 2;
pub(crate) const RANKS: usize = 9;

/// How many shapes two neighbours can make.
pub const NEIGHBOUR_SHAPES: usize = (FILE_REACH + 1) * (RANK_REACH + 1) * Piece::SLOTS * Piece::SLOTS;
/// There is an input for each shape on the first rank, then for each on the second, and so on.
pub const NEIGHBOUR_INPUTS: usize = RANKS * NEIGHBOUR_SHAPES;

/// The piece on each square.
pub type Mailbox = [Option<Piece>; Square::COUNT];

/// A position's pieces, as the neighbour inputs need them.
#[inline(always)]
pub fn mailbox(position: &Position) -> Mailbox {
    std::array::from_fn(|index| position.piece_at(Square::from_index(index)?))
}

/// The [`Piece::index`], or 0 for an empty square.
#[inline(always)]
pub(crate) fn slot(piece: Option<Piece>) -> usize {
    piece.map_or(0, Piece::index)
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
    let on =
        |square: Square| Neighbour { rank: square.index() % RANKS, piece: slot(mailbox[square.index()]) };
    let mut left = squares_where(|square| mailbox[square.index()].is_some());
    while let Some(square) = left.next() {
        for other in left & NEAR[square.index()] {
            let inputs = on(square).inputs(on(other), square.file().abs_diff(other.file()).into());
            visit([inputs[side.index()], inputs[(!side).index()]]);
        }
    }
}

/// The squares within reach of each.
static NEAR: LazyLock<Vec<Bitboard>> = LazyLock::new(|| {
    let are_near = |one: Square, other: Square| {
        usize::from(one.file().abs_diff(other.file())) <= FILE_REACH
            && usize::from(one.rank().abs_diff(other.rank())) <= RANK_REACH
    };
    Square::all().map(|one| squares_where(|other| are_near(one, other))).collect()
});

#[inline(always)]
fn squares_where(holds: impl Fn(Square) -> bool) -> Bitboard {
    Square::all().filter(|&square| holds(square)).fold(Bitboard::EMPTY, |set, square| set | square.into())
}
