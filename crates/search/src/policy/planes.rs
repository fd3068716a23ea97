//! A byte for each square, which answers for several bitboards in one load.

use yomisuji_board::Bitboard;

/// A byte for each square, by its index. The remaining bytes fill the last vector, and are 0.
pub(super) type Bytes = [u8; 96];

pub(super) const NOTHING: Bytes = [0; _];

/// For each square, the bits of the sets that hold it.
///
/// Eight squares of eight sets are a matrix of bits, and the answer is its transpose. It compiles to SIMD.
#[inline(always)]
pub(super) fn bytes<const N: usize>(planes: [(Bitboard, u8); N]) -> Bytes {
    let mut sets = [[0; 16]; 8];
    for (squares, bit) in planes {
        sets[bit.trailing_zeros() as usize] = u128::from(squares).to_le_bytes();
    }
    let mut matrices = [[0; 8]; 16];
    for (index, matrix) in matrices.iter_mut().enumerate() {
        for (row, set) in matrix.iter_mut().zip(&sets) {
            *row = set[index];
        }
    }
    let mut bytes = [[0; 8]; 12];
    for (bytes, &matrix) in bytes.iter_mut().zip(&matrices) {
        *bytes = transposed(u64::from_le_bytes(matrix)).to_le_bytes();
    }
    bytemuck::cast(bytes)
}

/// Swaps the corners of each block of 2 by 2 bits, then of 4 by 4, and then of the whole.
#[inline(always)]
fn transposed(mut matrix: u64) -> u64 {
    for (shift, corners) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)] {
        let differences = (matrix ^ matrix >> shift) & corners;
        matrix ^= differences ^ differences << shift;
    }
    matrix
}

/// A board of bytes with room round it, to be read a step away from each square.
pub(super) struct Neighbours([u8; 160]);

impl Neighbours {
    const MARGIN: usize = 32;

    #[inline(always)]
    pub(super) fn new(bytes: &Bytes) -> Neighbours {
        let mut padded = [0; _];
        padded[Self::MARGIN..][..bytes.len()].copy_from_slice(bytes);
        Neighbours(padded)
    }

    /// The byte so many files and ranks from a square, or 0 off the board. It reaches one file and two ranks.
    #[inline(always)]
    pub(super) fn get(&self, square: usize, files: isize, ranks: isize) -> u8 {
        static ON_BOARD: [Bytes; 5] = {
            let (mut masks, mut index) = ([NOTHING; _], 0);
            while index < masks.len() * 81 {
                let (step, square) = (index / 81, index % 81);
                masks[step][square] = if matches!(square % 9 + step, 2..11) { u8::MAX } else { 0 };
                index += 1;
            }
            masks
        };
        self.0[(Self::MARGIN + square).wrapping_add_signed(9 * files + ranks)]
            & ON_BOARD[(ranks + 2) as usize][square]
    }
}
