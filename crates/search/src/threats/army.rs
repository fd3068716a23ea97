//! Attack maps: one side's pieces by their worth, and the squares that they attack.

use yomisuji_board::PieceKind::{Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver};
use yomisuji_board::{Bitboard, Color, Piece, PieceKind, Position, attacks, attacks_of_all};

use super::words::Words;

/// Pawns; lances and knights; silvers and what moves as a gold; the major pieces; the king.
pub(super) const TIERS: usize = 5;

pub(super) type ByKind = [Words; PieceKind::SLOTS];

#[inline(always)]
pub(super) const fn tier(kind: PieceKind) -> usize {
    const TIER: [u8; PieceKind::SLOTS] = [0, 0, 1, 1, 2, 3, 3, 2, 4, 2, 2, 2, 2, 3, 3, 0];
    TIER[kind.index()] as usize
}

/// A side's bishops and rooks, promoted or not.
#[inline(always)]
pub(super) fn major_pieces(position: &Position, color: Color) -> Bitboard {
    position.pieces(color, Bishop)
        | position.pieces(color, Horse)
        | position.pieces(color, Rook)
        | position.pieces(color, Dragon)
}

#[derive(Default)]
pub(super) struct Army {
    pub(super) king: Bitboard,
    pub(super) majors: Bitboard,
    /// All the rest but the pawns.
    pub(super) minors: Bitboard,
    pub(super) attacked: Bitboard,
    /// By two ways of moving. Two golds count as one, which is rarely wrong and saves a loop.
    pub(super) attacked_twice: Bitboard,
    /// For each tier but the king's, the squares that a piece of a lower one attacks.
    pub(super) attacked_by_lesser: [Bitboard; TIERS],
}

impl Army {
    #[inline(always)]
    pub(super) fn of(position: &Position, color: Color) -> Army {
        let (pawns, lances) = (position.pawns(color), position.pieces(color, Lance));
        let (knights, silvers) = (position.pieces(color, Knight), position.pieces(color, Silver));
        let (horses, dragons) = (position.pieces(color, Horse), position.pieces(color, Dragon));
        let (king, majors) =
            (position.king(color).map_or(Bitboard::EMPTY, Bitboard::from), major_pieces(position, color));
        let minors = position.occupied_by(color) ^ pawns ^ majors ^ king;

        let (mut army, occupied) = (Army { king, majors, minors, ..Army::default() }, position.occupied());
        army.add(Piece::new(color, Pawn), pawns, occupied);
        army.attacked_by_lesser[tier(Lance)] = army.attacked;
        army.add(Piece::new(color, Lance), lances, occupied);
        army.add(Piece::new(color, Knight), knights, occupied);
        army.attacked_by_lesser[tier(Silver)] = army.attacked;
        army.add(Piece::new(color, Silver), silvers, occupied);
        army.add(Piece::new(color, Gold), minors ^ lances ^ knights ^ silvers, occupied);
        army.attacked_by_lesser[tier(Bishop)] = army.attacked;
        army.add(Piece::new(color, Bishop), position.pieces(color, Bishop) | horses, occupied);
        army.add(Piece::new(color, Rook), position.pieces(color, Rook) | dragons, occupied);
        army.add(Piece::new(color, King), king | horses | dragons, occupied);
        army
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, origins: Bitboard, occupied: Bitboard) {
        let squares = attacks_of_all(piece, origins, occupied);
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }
}

/// Lists for each kind of piece of `color` the squares from which it would attack one of `targets`: those that the
/// opponent's piece of that kind would attack from there. Without `SLIDES` a lance takes one step, and a
/// major piece none.
#[inline(always)]
pub(super) fn attacking_squares<const SLIDES: bool>(
    color: Color,
    targets: Bitboard,
    occupied: Bitboard,
    squares: &mut ByKind,
) {
    // The promoted minor pieces move as a gold does.
    squares.fill(Words::of(attacks_of_all(Piece::new(!color, Gold), targets, occupied)));
    let ahead = attacks_of_all(Piece::new(!color, Pawn), targets, occupied);
    let [mut file, mut diagonal, mut straight, mut around] = [Bitboard::EMPTY; _];
    if SLIDES {
        around = attacks_of_all(Piece::new(!color, King), targets, occupied);
        for target in targets {
            file |= attacks(Piece::new(!color, Lance), target, occupied);
            diagonal |= attacks(Piece::new(!color, Bishop), target, occupied);
            straight |= attacks(Piece::new(!color, Rook), target, occupied);
        }
    }
    for (kind, from) in [
        (Pawn, ahead),
        (Lance, ahead | file),
        (Knight, attacks_of_all(Piece::new(!color, Knight), targets, occupied)),
        (Silver, attacks_of_all(Piece::new(!color, Silver), targets, occupied)),
        (Bishop, diagonal),
        (Rook, straight),
        (King, Bitboard::EMPTY),
        (Horse, diagonal | around),
        (Dragon, straight | around),
    ] {
        squares[kind.index()] = Words::of(from);
    }
}
