//! A set of squares that is quick to ask about many moves.

use yomisuji_board::Bitboard;

/// A bitboard in words of 16 bits. One square costs a small load, and the squares of a word fill one vector.
#[derive(Clone, Copy, Default)]
pub(super) struct Words([u16; 8]);

impl Words {
    pub(super) const EMPTY: Words = Words([0; _]);

    #[inline(always)]
    pub(super) fn of(squares: Bitboard) -> Words {
        Words(bytemuck::cast(u128::from(squares).to_le_bytes()))
    }

    /// Whether it has the square of this index. It has none from 81 to 127.
    #[inline(always)]
    pub(super) fn contains(&self, index: usize) -> bool {
        u16::from_le(self.0[index / 16 % 8]) & 1 << (index % 16) != 0
    }
}
