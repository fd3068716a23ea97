//! Listing a few squares by one look-up, on processors that cannot compress a vector.

use std::hint::select_unpredictable;

use crate::macros::each;
use crate::{Bitboard, Square};

/// The place of a square in the window of [`around`], which starts at its first neighbour.
pub(super) const CENTRE: u16 = 10;

/// For each set of three ranks on three files, the places of its squares.
static AROUND: [[u16; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    each!(set in 0..512usize => {
        each!(bit in 0..9 => {
            if set >> bit & 1 == 1 {
                table[set][(set & ((1 << bit) - 1)).count_ones() as usize % 8] = bit / 3 * 9 + bit % 3;
            }
        });
    });
    table
};

/// The places of those `squares` that are next to `centre`, and their number.
#[inline(always)]
pub(super) fn around(centre: Square, squares: Bitboard) -> (&'static [u16; 8], usize) {
    const SPLIT: u16 = 42;
    const RING: u32 = 0b111 | 0b101 << 9 | 0b111 << 18;
    // One of these words holds the whole window, and a word is quicker to shift than a set.
    let (low, high) = ((squares.bits() as u64) << CENTRE, (squares.bits() >> (SPLIT - CENTRE)) as u64);
    let centre = centre.index() as u16;
    let (word, shift) =
        select_unpredictable(centre < SPLIT, (low, centre), (high, centre.wrapping_sub(SPLIT)));
    let window = (word >> shift) as u32 & RING;
    // The product has the three files side by side.
    let set = window.wrapping_mul(1 | 1 << 6 | 1 << 12) >> 12 & 511;
    (&AROUND[set as usize], set.count_ones() as usize)
}
