//! Random numbers for hashing positions. Board keys combine by XOR, hand keys by addition.

use crate::attacks::each;
use crate::{Piece, Square};

/// The side to move has the lowest bit to itself.
pub(crate) const WHITE_TO_MOVE: u64 = 1;

/// The last entry of a piece's row is its key in hand.
static KEYS: [[u64; Square::COUNT + 1]; Piece::SLOTS] = {
    let mut table = [[0; Square::COUNT + 1]; Piece::SLOTS];
    // SplitMix64, written out because it must run at compile time.
    let mut state: u64 = 0;
    each!(piece in 0..Piece::SLOTS => {
        each!(place in 0..Square::COUNT + 1 => {
            state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let mut key = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            table[piece][place] = (key ^ key >> 31) & !WHITE_TO_MOVE;
        });
    });
    table
};

#[inline(always)]
pub(crate) fn on_board(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

#[inline(always)]
pub(crate) fn in_hand(piece: Piece) -> u64 {
    KEYS[piece.index()][Square::COUNT]
}
