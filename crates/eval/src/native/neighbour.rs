//! The neighbour inputs (駒の連結): each two pieces that stand near each other. Stored networks depend on every number here.
//!
//! A shape, such as a pawn under a gold, means much the same on any file, so few games teach it. Each input has one
//! weight, which goes straight to the output.

use std::sync::LazyLock;

use yomisuji_board::{Bitboard, Color, Piece, Position, Square};

/// Two pieces are neighbours if they are at most this many files and ranks apart.
pub(crate) const FILE_REACH: usize = 1;
pub(crate) const RANK_REACH: usize = 2;
pub(crate) const RANKS: usize = 9;

/// The number of shapes that two neighbours can make. A shape is the two pieces and the files and ranks between them.
pub const NEIGHBOUR_SHAPES: usize = (FILE_REACH + 1) * (RANK_REACH + 1) * Piece::SLOTS * Piece::SLOTS;
/// The number of neighbour inputs. There is one for each shape on the first rank, then one for each on the second,
/// and so on, so `input % NEIGHBOUR_SHAPES` is an input's shape.
pub const NEIGHBOUR_INPUTS: usize = RANKS * NEIGHBOUR_SHAPES;

/// The piece on each square, by [`Square::index`].
pub type Mailbox = [Option<Piece>; Square::COUNT];

/// The pieces on the board of `position`, as [`neighbour_inputs`] takes them.
#[inline(always)]
pub fn mailbox(position: &Position) -> Mailbox {
    std::array::from_fn(|index| position.piece_at(Square::from_index(index)?))
}

/// The [`Piece::index`], or 0 for an empty square.
#[inline(always)]
pub(crate) fn slot(piece: Option<Piece>) -> usize {
    piece.map_or(0, Piece::index)
}

/// A piece on its rank. The order of this type decides which of two neighbours comes first in their shape.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    /// The rank, counted from 0.
    pub(crate) rank: usize,
    pub(crate) piece: usize,
}

impl Neighbour {
    #[inline(always)]
    fn seen_by_white(self) -> Neighbour {
        Neighbour { rank: RANKS - 1 - self.rank, piece: self.piece ^ (Piece::SLOTS / 2) }
    }

    /// The input that this piece makes with `other`, which is `files` files away, as Black and as White see it.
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

/// Calls `visit` with two inputs for each pair of pieces that are at most one file and two ranks apart.
///
/// The first input is the pair as `side` sees it, and its weight is added to the output for `side`. The second is the
/// pair as the opponent sees it, and its weight is subtracted.
///
/// ```
/// use yomisuji_board::{Color, Position};
/// use yomisuji_eval::native::{mailbox, neighbour_inputs};
///
/// let (position, mut pairs) = (Position::from_sfen("4k4/9/9/9/9/9/9/4G4/4K4 b - 1")?, 0);
/// neighbour_inputs(&mailbox(&position), Color::Black, |[_ours, _theirs]| pairs += 1);
/// assert_eq!(pairs, 1);
/// # Ok::<(), yomisuji_board::PositionError>(())
/// ```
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

/// For each square, the squares on which a piece would be its neighbour.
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
