//! One side's pieces by their worth, and the squares that they attack. Stored networks and the search's policy depend
//! on just what is counted here.

use std::hint::select_unpredictable;

use yomisuji_board::PieceKind::{Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver};
use yomisuji_board::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks, attacks_of_all};

/// A bishop or rook on the board, promoted or not.
#[derive(Clone, Copy)]
pub(crate) struct Major {
    pub(crate) reach: Bitboard,
    /// The kind, from 0 to 3: bishop, horse, rook or dragon.
    pub(crate) kind: usize,
    pub(crate) color: Color,
    pub(crate) square: Square,
}

impl Major {
    pub(crate) const KINDS: usize = 4;

    /// The major pieces on the board. The processor predicts four fixed slots better than a loop.
    #[inline(always)]
    pub(crate) fn all(position: &Position) -> [Option<Major>; 4] {
        let both = |kind| position.pieces(Color::Black, kind) | position.pieces(Color::White, kind);
        let (mut bishops, mut rooks) = (both(Bishop) | both(Horse), both(Rook) | both(Dragon));
        [
            Major::take(position, Bishop, &mut bishops),
            Major::take(position, Bishop, &mut bishops),
            Major::take(position, Rook, &mut rooks),
            Major::take(position, Rook, &mut rooks),
        ]
    }

    /// Removes the first piece from `squares`, whose pieces all slide as `kind` does.
    #[inline(always)]
    fn take(position: &Position, kind: PieceKind, squares: &mut Bitboard) -> Option<Major> {
        let square = squares.first()?;
        *squares ^= square.into();
        let (piece, occupied) = (position.piece_at(square)?, position.occupied());
        let (color, is_promoted) = (piece.color(), piece.kind() != kind);
        let steps = attacks(Piece::new(Color::Black, King), square, occupied);
        let reach = attacks(Piece::new(Color::Black, kind), square, occupied)
            | select_unpredictable(is_promoted, steps, Bitboard::EMPTY);
        Some(Major { reach, kind: 2 * usize::from(kind == Rook) + usize::from(is_promoted), color, square })
    }
}

/// One side's pieces, grouped by their worth, and the squares that they attack.
#[derive(Debug)]
pub struct AttackMap {
    /// The side whose pieces these are.
    pub color: Color,
    /// The king's square, or no square if the side has no king.
    pub king: Bitboard,
    /// The lances and knights.
    pub light: Bitboard,
    /// The silvers, and the pieces that move as a gold.
    pub generals: Bitboard,
    /// The bishops and rooks, promoted or not.
    pub majors: Bitboard,
    /// The squares beside the king.
    pub ring: Bitboard,
    /// The squares two steps from the king.
    pub(crate) outer_ring: Bitboard,
    /// The squares that the pawns attack.
    pub by_pawns: Bitboard,
    /// The squares that the pawns, lances or knights attack.
    pub by_light: Bitboard,
    /// The squares that the pawns, lances, knights or generals attack.
    pub by_minors: Bitboard,
    /// The squares that any piece but the king attacks.
    pub once: Bitboard,
    /// The squares that two pieces attack, not counting the king. Minor pieces that move alike count as one, which saves a loop.
    twice: Bitboard,
}

impl AttackMap {
    /// The attack maps of `color` and of its opponent, in that order.
    #[inline(always)]
    pub fn both(position: &Position, color: Color) -> [AttackMap; 2] {
        let majors = Major::all(position);
        [
            AttackMap::of(position, color, position.king(color), &majors),
            AttackMap::of(position, !color, position.king(!color), &majors),
        ]
    }

    #[inline(always)]
    pub(crate) fn of(
        position: &Position,
        color: Color,
        king: Option<Square>,
        sliders: &[Option<Major>; 4],
    ) -> AttackMap {
        let (king, ring) = match king {
            Some(king) => (king.into(), attacks(Piece::new(color, King), king, Bitboard::EMPTY)),
            None => (Bitboard::EMPTY, Bitboard::EMPTY),
        };
        let pieces = |kind| position.pieces(color, kind);
        let (pawns, light) = (position.pawns(color), pieces(Lance) | pieces(Knight));
        let majors = pieces(Bishop) | pieces(Horse) | pieces(Rook) | pieces(Dragon);
        let generals = position.occupied_by(color) ^ pawns ^ light ^ majors ^ king;

        let mut tally =
            Tally { color, occupied: position.occupied(), once: Bitboard::EMPTY, twice: Bitboard::EMPTY };
        let by_pawns = tally.add(Pawn, pawns);
        tally.add(Lance, pieces(Lance));
        let by_light = tally.add(Knight, pieces(Knight));
        tally.add(Silver, pieces(Silver));
        let by_minors = tally.add(Gold, generals ^ pieces(Silver));
        for major in sliders.iter().flatten() {
            tally.count(select_unpredictable(major.color == color, major.reach, Bitboard::EMPTY));
        }
        let Tally { once, twice, .. } = tally;

        let outer_ring = attacks_of_all(Piece::new(color, King), ring, Bitboard::EMPTY) & !(ring | king);
        AttackMap {
            color,
            king,
            light,
            generals,
            majors,
            ring,
            outer_ring,
            by_pawns,
            by_light,
            by_minors,
            once,
            twice,
        }
    }

    /// The squares that any piece attacks, counting the king.
    #[inline(always)]
    pub fn all(&self) -> Bitboard {
        self.once | self.ring
    }

    /// The squares that two pieces attack, counting the king.
    #[inline(always)]
    pub fn all_twice(&self) -> Bitboard {
        self.twice | self.once & self.ring
    }
}

/// The squares attacked so far.
struct Tally {
    color: Color,
    occupied: Bitboard,
    once: Bitboard,
    twice: Bitboard,
}

impl Tally {
    /// Counts the attacks of these pieces, and gives all the squares attacked so far.
    #[inline(always)]
    fn add(&mut self, kind: PieceKind, origins: Bitboard) -> Bitboard {
        self.count(attacks_of_all(Piece::new(self.color, kind), origins, self.occupied));
        self.once
    }

    #[inline(always)]
    fn count(&mut self, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}
