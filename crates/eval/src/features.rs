//! The numbering of a network's inputs. It is YaneuraOu's K-P numbering: the pieces, then the kings.

use yomisuji_board::{Color, Piece, PieceKind, Placement};

/// The input that stands for a piece that is not in the game.
pub(crate) const MISSING: usize = 0;
/// The inputs other than the kings'.
pub(crate) const PIECE_INPUTS: usize = 1548;
pub(crate) const INPUTS: usize = PIECE_INPUTS + 2 * 81;

/// The first input of a kind on the board, for its owner. The opponent's follow 81 later.
const fn on_board(kind: PieceKind) -> u16 {
    match kind {
        PieceKind::Pawn => 90,
        PieceKind::Lance => 252,
        PieceKind::Knight => 414,
        PieceKind::Silver => 576,
        PieceKind::Bishop => 900,
        PieceKind::Horse => 1062,
        PieceKind::Rook => 1224,
        PieceKind::Dragon => 1386,
        PieceKind::King => PIECE_INPUTS as u16,
        _ => 738,
    }
}

/// The first input of a kind in hand, for its owner and for the opponent.
const fn in_hand(kind: PieceKind) -> [u16; 2] {
    match kind {
        PieceKind::Pawn => [1, 20],
        PieceKind::Lance => [39, 44],
        PieceKind::Knight => [49, 54],
        PieceKind::Silver => [59, 64],
        PieceKind::Gold => [69, 74],
        PieceKind::Bishop => [79, 82],
        _ => [85, 88],
    }
}

/// For each side's view, the first input of each piece on the board and in hand.
static FIRST: [[[u16; 2]; Piece::SLOTS]; 2] = {
    let mut table = [[[0; 2]; Piece::SLOTS]; 2];
    let mut number = 0;
    while number < 4 * PieceKind::ALL.len() {
        let (view, owner, kind) = (number % 2, number / 2 % 2, PieceKind::ALL[number / 4]);
        let theirs = view ^ owner;
        table[view][Piece::new(Color::ALL[owner], kind).index()] =
            [on_board(kind) + 81 * theirs as u16, in_hand(kind)[theirs]];
        number += 1;
    }
    table
};

/// The input that a piece turns on, as `view` sees the board.
#[inline(always)]
pub(crate) fn input(placement: Placement, view: Color) -> usize {
    let [board, hand] = FIRST[view.index()][placement.piece().index()];
    match placement {
        Placement::Board(_, square) => usize::from(board) + square.seen_by(view).index(),
        Placement::Hand(_, below) => usize::from(hand) + usize::from(below),
    }
}
