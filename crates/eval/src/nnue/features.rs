//! The numbering of the pieces, which is YaneuraOu's ("BonaPiece"): those in hand, those on the board, and
//! then the kings.

mod set;

use yomisuji_board::{Color, Piece, PieceKind, Placement, Square};

pub(crate) use self::set::FeatureSet;

/// The input that stands for a piece that is not in the game.
pub(crate) const MISSING: usize = 0;
/// The inputs other than the kings'.
pub(crate) const PIECE_INPUTS: usize = 1548;
/// The inputs if both kings share one plane.
pub(crate) const FOLDED_INPUTS: usize = PIECE_INPUTS + Square::COUNT;
/// The number of piece inputs. Input 0 stands for a piece that is not in the game, and has no effect.
pub const INPUTS: usize = FOLDED_INPUTS + Square::COUNT;

/// A piece on the board, and then a piece in hand.
const PLANES: usize = 2 * Piece::SLOTS;
/// The squares, and then the places in a hand.
const PLACES: usize = 128;

/// A placement, in the form that is quickest to number for any perspective.
#[derive(Clone, Copy, Default)]
pub(crate) struct Feature {
    plane: u8,
    place: u8,
}

impl From<Placement> for Feature {
    #[inline(always)]
    fn from(placement: Placement) -> Feature {
        let (plane, place) = match placement {
            Placement::Board(piece, square) => (piece.index(), square.index()),
            Placement::Hand(piece, below) => {
                (Piece::SLOTS + piece.index(), Square::COUNT + usize::from(below))
            }
        };
        Feature { plane: plane as u8, place: place as u8 }
    }
}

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

/// By whether the kings share a plane, and by perspective: the first input of each plane.
static FIRST_INPUTS: [[[u16; PLANES]; 2]; 2] = {
    let mut table = [[[0; PLANES]; 2]; 2];
    let mut number = 0;
    while number < 8 * PieceKind::ALL.len() {
        let (folded, perspective, owner) = (number % 2, number / 2 % 2, number / 4 % 2);
        let (kind, theirs) = (PieceKind::ALL[number / 8], perspective ^ owner);
        let piece = Piece::new(Color::ALL[owner], kind).index();
        let has_own_plane = theirs == 1 && !(folded == 1 && matches!(kind, PieceKind::King));
        table[folded][perspective][piece] = on_board(kind) + 81 * has_own_plane as u16;
        table[folded][perspective][Piece::SLOTS + piece] = in_hand(kind)[theirs];
        number += 1;
    }
    table
};

/// By whether the board is mirrored, and by perspective: what each place adds to the first input of its plane.
static OFFSETS: [[[u8; PLACES]; 2]; 2] = {
    let mut table = [[[0; PLACES]; 2]; 2];
    let mut number = 0;
    while number < 4 * PLACES {
        let (mirrored, perspective, place) = (number % 2, number / 2 % 2, number / 4);
        table[mirrored][perspective][place] = match Square::from_index(place) {
            Some(square) if mirrored == 1 => square.seen_by(Color::ALL[perspective]).mirrored().index(),
            Some(square) => square.seen_by(Color::ALL[perspective]).index(),
            None => place - Square::COUNT,
        } as u8;
        number += 1;
    }
    table
};

/// The input that a piece turns on, as the side `perspective` sees the board. It is less than [`INPUTS`].
#[inline(always)]
pub fn input(placement: Placement, perspective: Color) -> u16 {
    let first = &FIRST_INPUTS[0][perspective.index()];
    match placement {
        Placement::Board(piece, square) => first[piece.index()] + square.seen_by(perspective).index() as u16,
        Placement::Hand(piece, below) => first[Piece::SLOTS + piece.index()] + u16::from(below),
    }
}

/// Finds the rows of one perspective, while its king stays where it is.
#[derive(Clone, Copy)]
pub(crate) struct Indexer {
    first_inputs: &'static [u16; PLANES],
    offsets: &'static [u8; PLACES],
    /// The first row of the king's bucket.
    base: u32,
    inputs: u32,
}

impl Indexer {
    #[inline(always)]
    pub(crate) fn new(set: FeatureSet, perspective: Color, king: Square) -> Indexer {
        let offsets = &OFFSETS[usize::from(set.mirrors(king.seen_by(perspective)))][perspective.index()];
        let bucket = if set.has_king_buckets() { offsets[king.index()] } else { 0 };
        Indexer {
            first_inputs: &FIRST_INPUTS[usize::from(set.inputs == FOLDED_INPUTS)][perspective.index()],
            offsets,
            base: u32::from(bucket) * set.inputs as u32,
            inputs: set.inputs as u32,
        }
    }

    /// The row of a piece. A king that is no input has the row of a missing piece, so its move changes nothing.
    #[inline(always)]
    pub(crate) fn row(&self, feature: Feature) -> usize {
        let input = u32::from(self.first_inputs[usize::from(feature.plane) % PLANES])
            + u32::from(self.offsets[usize::from(feature.place) % PLACES]);
        (self.base + if input < self.inputs { input } else { MISSING as u32 }) as usize
    }

    #[inline(always)]
    pub(crate) fn missing_row(&self) -> usize {
        self.base as usize + MISSING
    }

    /// How many times to add the row of a missing piece, beside the [`row`](Self::row) of each of `pieces`: once
    /// for each that a full set has more, less the two times that kings which are no inputs have added it.
    #[inline(always)]
    pub(crate) fn missing(&self, pieces: usize) -> i32 {
        (if self.inputs as usize == PIECE_INPUTS { 38 } else { 40 }) - pieces as i32
    }
}
