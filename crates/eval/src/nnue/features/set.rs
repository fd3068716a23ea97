//! Feature sets: how the square of the own king and a piece choose a row.

use yomisuji_board::Square;

/// The king's squares on files 1 to 5.
const HALF_BOARD: usize = 45;

/// A feature set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FeatureSet {
    pub(crate) name: &'static str,
    /// The hash that marks this feature set in YaneuraOu's files.
    pub(crate) hash: u32,
    /// The king buckets: 1, or one for each square, or for each of half the board if it is mirrored.
    buckets: usize,
    /// The rows of one bucket.
    pub(super) inputs: usize,
}

impl FeatureSet {
    pub(crate) const KP: FeatureSet = FeatureSet::new("K-P", 0x3F57_17FF, 1, super::INPUTS);
    /// It has the rows of K-P once it is loaded, since a king's two rows can be added up.
    pub(crate) const KA2: FeatureSet =
        FeatureSet::new("K-A2", 0xD3CE_E169 ^ 0xA20D_CB9B_u32.rotate_left(1), 1, super::INPUTS);
    pub(crate) const HALF_KP: FeatureSet =
        FeatureSet::new("HalfKP", 0x5D69_D5B8, Square::COUNT, super::PIECE_INPUTS);
    pub(crate) const HALF_KA_HM1: FeatureSet =
        FeatureSet::new("HalfKA_hm1", 0x7F13_4CB8, HALF_BOARD, super::INPUTS);

    pub(crate) const ALL: [FeatureSet; 8] = [
        FeatureSet::KP,
        FeatureSet::KA2,
        FeatureSet::HALF_KP,
        FeatureSet::new("HalfKP_vm", 0x0B6B_1D9A, HALF_BOARD, super::PIECE_INPUTS),
        FeatureSet::new("HalfKA1", 0x5F13_4CB8, Square::COUNT, super::INPUTS),
        FeatureSet::new("HalfKA2", 0x5F23_4CB8, Square::COUNT, super::FOLDED_INPUTS),
        FeatureSet::HALF_KA_HM1,
        FeatureSet::new("HalfKA_hm2", 0x7F23_4CB8, HALF_BOARD, super::FOLDED_INPUTS),
    ];

    const fn new(name: &'static str, hash: u32, buckets: usize, inputs: usize) -> FeatureSet {
        FeatureSet { name, hash, buckets, inputs }
    }

    /// The number of rows in memory.
    pub(crate) fn rows(self) -> usize {
        self.buckets * self.inputs
    }

    /// The number of rows in a file.
    pub(crate) fn stored_rows(self) -> usize {
        self.rows() + if self == FeatureSet::KA2 { Square::COUNT } else { 0 }
    }

    /// Whether a king's move changes every row of its perspective.
    #[inline(always)]
    pub(crate) fn has_king_buckets(self) -> bool {
        self.buckets > 1
    }

    /// Whether the board is mirrored for a king on this square, as its own side sees it.
    #[inline(always)]
    pub(super) fn mirrors(self, king: Square) -> bool {
        (self.buckets == HALF_BOARD) & (king.index() >= HALF_BOARD)
    }
}
