//! Zobrist keys: random numbers for hashing positions. Board keys combine by XOR, hand keys by addition.

use crate::macros::each;
use crate::{Color, Move, Piece, PieceKind, Square};

/// The side to move has the lowest bit to itself.
pub(crate) const WHITE_TO_MOVE: u64 = 1;

/// A piece's row has its key on each square, 0 for the origins of drops, and then its key in hand. The
/// row of no piece is all 0.
static KEYS: [[u64; Move::ORIGINS + 1]; Piece::SLOTS] = {
    let mut table = [[0; Move::ORIGINS + 1]; Piece::SLOTS];
    // SplitMix64, written out because it must run at compile time.
    let mut state: u64 = 0;
    each!(piece in 1..Piece::SLOTS => {
        each!(place in 0..Square::COUNT + 1 => {
            state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let mut key = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            let place = if place < Square::COUNT { place } else { Move::ORIGINS };
            table[piece][place] = (key ^ key >> 31) & !WHITE_TO_MOVE;
        });
    });
    table
};

/// For the index of a piece, the key of what its taker gets in hand; 0 for no piece.
static CAPTURE_HAND_KEYS: [u64; Piece::SLOTS] = {
    let mut table = [0; Piece::SLOTS];
    each!(number in 0..28 => {
        let (owner, kind) = (number / 14, PieceKind::ALL[number % 14]);
        let held = Piece::new(Color::ALL[1 - owner], kind.unpromoted());
        table[Piece::new(Color::ALL[owner], kind).index()] = KEYS[held.index()][Move::ORIGINS];
    });
    table
};

#[inline(always)]
pub(crate) fn on_board(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

#[inline(always)]
pub(crate) fn in_hand(piece: Piece) -> u64 {
    KEYS[piece.index()][Move::ORIGINS]
}

/// What a move does to the board key, and what it adds to the hand key. There is no branch to mispredict.
#[inline(always)]
pub(crate) fn of_move(mv: Move, piece: Piece, victim: Option<Piece>) -> (u64, u64) {
    let (placed, victim) = (piece.promote_if(mv.is_promotion()), victim.map_or(0, Piece::index));
    let board =
        KEYS[piece.index()][mv.origin_index()] ^ KEYS[victim][mv.to().index()] ^ on_board(placed, mv.to());
    let spent = std::hint::select_unpredictable(mv.is_drop(), in_hand(piece), 0);
    (board ^ WHITE_TO_MOVE, CAPTURE_HAND_KEYS[victim].wrapping_sub(spent))
}
