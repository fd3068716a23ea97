//! Writing drops in blocks, on processors that cannot compress a vector.

use crate::Bitboard;
use crate::macros::each;

/// Drops are copied in blocks of this many.
pub(super) const BLOCK: usize = 16;

/// For each byte, the places of its set bits, one to a byte.
static BIT_PLACES: [u64; 256] = {
    let mut table = [0; 256];
    each!(byte in 0..256usize => {
        each!(bit in 0..8 => {
            if byte >> bit & 1 == 1 {
                table[byte] |= bit << (8 * (byte & ((1 << bit) - 1)).count_ones());
            }
        });
    });
    table
};

/// The indices of drop squares.
pub(crate) struct SquareList {
    /// The first `len` are below 81.
    indices: [u8; 9 * BLOCK],
    len: usize,
}

impl SquareList {
    /// Lists a set eight squares at a time, with no branch to mispredict.
    #[inline(always)]
    pub(crate) fn of(squares: Bitboard) -> SquareList {
        let mut list = SquareList { indices: [0; 9 * BLOCK], len: 0 };
        let bytes = squares.bits().to_le_bytes();
        for (place, &byte) in bytes[..11].iter().enumerate() {
            let indices = BIT_PLACES[usize::from(byte)] + place as u64 * 0x0808_0808_0808_0808;
            list.indices[list.len % 128..][..8].copy_from_slice(&indices.to_le_bytes());
            list.len += byte.count_ones() as usize;
        }
        list
    }

    /// The blocks that hold the squares.
    #[inline(always)]
    pub(super) fn blocks(&self) -> &[[u8; BLOCK]] {
        &self.indices.as_chunks().0[..self.len.div_ceil(BLOCK)]
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }
}
