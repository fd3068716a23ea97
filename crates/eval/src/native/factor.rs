//! The ways in which inputs share weights. Stored networks depend on every number here.

use yomisuji_board::Square;

use super::INPUTS;

/// The first input of each kind in hand, the owner's and then the opponent's.
const HAND_STARTS: [usize; 14] = [1, 20, 39, 44, 49, 54, 59, 64, 69, 74, 79, 82, 85, 88];
const BOARD_START: usize = 90;
/// Ten kinds on the board, for each side.
const PLANES: usize = (INPUTS - BOARD_START) / Square::COUNT;
const KINDS: usize = HAND_STARTS.len() + PLANES;
/// The king's squares on files 1 to 5.
const KING_SQUARES: usize = 45;
const ZONES: usize = 6;
/// A piece is up to eight files to either side of the king, and from eight ranks ahead to eight behind.
const FILE_GAPS: usize = 9;
const RANK_GAPS: usize = 17;

/// A table of rows, each shared by many pairs of a king square and an input.
///
/// All factors see the board mirrored when the king is on files 6 to 9, so a castle on one wing teaches
/// the other too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Factor {
    /// A row for each kind and owner, on the board and in hand: material.
    Kind = 0,
    /// A row for each input: a piece on a square, or the n-th of a kind in hand.
    Piece = 1,
    /// A row for each piece on the board and its offset from the king, left and right alike.
    Offset = 2,
    /// [`Kind`](Self::Kind) for each square of the king.
    KindByKing = 3,
    /// [`Piece`](Self::Piece) for each of six zones of the king.
    PieceByZone = 4,
    /// [`Piece`](Self::Piece) for each square of the king. It is large, and needs much data.
    PieceByKing = 5,
}

impl Factor {
    /// Every factor.
    pub const ALL: &[Factor] =
        &[Self::Kind, Self::Piece, Self::Offset, Self::KindByKing, Self::PieceByZone, Self::PieceByKing];

    /// The factor's name, as command lines spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Factor::Kind => "kind",
            Factor::Piece => "piece",
            Factor::Offset => "offset",
            Factor::KindByKing => "kind-by-king",
            Factor::PieceByZone => "piece-by-zone",
            Factor::PieceByKing => "piece-by-king",
        }
    }

    /// The number of rows in the factor's table.
    pub const fn rows(self) -> usize {
        match self {
            Factor::Kind => KINDS,
            Factor::Piece => INPUTS,
            Factor::Offset => PLANES * FILE_GAPS * RANK_GAPS,
            Factor::KindByKing => KING_SQUARES * KINDS,
            Factor::PieceByZone => ZONES * INPUTS,
            Factor::PieceByKing => KING_SQUARES * INPUTS,
        }
    }

    /// The row of this factor, if any, that `input` adds when the king is on `king`. Both are as that king's side sees
    /// the board.
    pub fn row(self, king: Square, input: u16) -> Option<usize> {
        let orient = |square: Square| if king.file() > 5 { square.mirrored() } else { square };
        let (king, input) = (orient(king), usize::from(input));
        let (kind, input, offset) = match input.checked_sub(BOARD_START) {
            None => (HAND_STARTS.iter().rposition(|&start| start <= input)?, input, None),
            Some(index) if input < INPUTS => {
                let (plane, square) =
                    (index / Square::COUNT, orient(Square::from_index(index % Square::COUNT)?));
                let input = BOARD_START + plane * Square::COUNT + square.index();
                (HAND_STARTS.len() + plane, input, Some(offset_row(plane, square, king)))
            }
            Some(_) => return None,
        };
        match self {
            Factor::Kind => Some(kind),
            Factor::Piece => Some(input),
            Factor::Offset => offset,
            Factor::KindByKing => Some(king.index() * KINDS + kind),
            Factor::PieceByZone => Some(zone(king) * INPUTS + input),
            Factor::PieceByKing => Some(king.index() * INPUTS + input),
        }
    }
}

fn offset_row(plane: usize, square: Square, king: Square) -> usize {
    let (files, ranks) = (square.file().abs_diff(king.file()), square.rank() + 8 - king.rank());
    (plane * FILE_GAPS + usize::from(files)) * RANK_GAPS + usize::from(ranks)
}

/// The zones are smallest at home, where kings spend most of their time.
fn zone(king: Square) -> usize {
    match (king.rank(), king.file()) {
        (8.., ..=2) => 0,
        (8.., 3) => 1,
        (8.., _) => 2,
        (5.., ..=3) => 3,
        (5.., _) => 4,
        _ => 5,
    }
}
