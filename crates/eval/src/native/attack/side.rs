//! What the attack maps say of one side's pieces and king.

use yomisuji_board::PieceKind::{Bishop, Gold, Knight, Lance, Rook, Silver};
use yomisuji_board::{Bitboard, Piece, PieceKind, Position, Square, attacks, attacks_of_all};

use crate::attack_map::AttackMap;

/// The number of values that a count of squares can have: 0, 1, 2, 3, and 4 or more.
pub(super) const COUNTS: usize = 5;

/// The pieces that get an attack input, and the facts that choose the input of each.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// The pieces that are attacked, and the generals and major pieces that are undefended.
    pub(super) noted: Bitboard,
    undefended: Bitboard,
    /// The pieces with more attackers than defenders, counting up to two of each.
    outnumbered: Bitboard,
    /// The pieces that a lesser piece attacks, and those outside their camp that nothing attacks.
    exposed: Bitboard,
    /// The pieces within two steps of their king.
    guards: Bitboard,
    /// The pieces that have a safe move. A pawn or a lance never counts.
    mobile: Bitboard,
}

impl Facts {
    pub(super) const CASES: usize = 32;

    #[inline(always)]
    pub(super) fn merged(self, other: Facts) -> Facts {
        Facts {
            noted: self.noted | other.noted,
            undefended: self.undefended | other.undefended,
            outnumbered: self.outnumbered | other.outnumbered,
            exposed: self.exposed | other.exposed,
            guards: self.guards | other.guards,
            mobile: self.mobile | other.mobile,
        }
    }

    #[inline(always)]
    pub(super) fn case(&self, square: Square) -> usize {
        let has = |pieces: Bitboard| usize::from(pieces.contains(square));
        16 * has(self.undefended)
            + 8 * has(self.outnumbered)
            + 4 * has(self.exposed)
            + 2 * has(self.guards)
            + has(self.mobile)
    }
}

pub(super) struct Side<'a> {
    pub(super) position: &'a Position,
    pub(super) king: Square,
    pub(super) ours: &'a AttackMap,
    pub(super) theirs: &'a AttackMap,
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn facts(&self, mobile_majors: Bitboard) -> Facts {
        let (ours, theirs) = (self.ours, self.theirs);
        let pieces = self.position.occupied_by(ours.color) ^ ours.king;
        let (attacked, undefended) = (pieces & theirs.all(), pieces & !ours.all());
        let by_lesser =
            ours.light & theirs.by_pawns | ours.generals & theirs.by_light | ours.majors & theirs.by_minors;
        Facts {
            noted: attacked | undefended & (ours.generals | ours.majors),
            undefended,
            outnumbered: attacked & (undefended | theirs.all_twice() & !ours.all_twice()),
            exposed: by_lesser | pieces & !attacked & !self.camp(),
            guards: pieces & (ours.ring | ours.outer_ring),
            mobile: mobile_majors | self.mobile_minors(),
        }
    }

    #[inline(always)]
    pub(super) fn safe_for_majors(&self) -> Bitboard {
        self.safe_squares(self.theirs.by_minors)
    }

    /// Where a piece can go without being lost for nothing, or to an attacker of `by_lesser`.
    #[inline(always)]
    fn safe_squares(&self, by_lesser: Bitboard) -> Bitboard {
        // A piece attacks its destination itself, and that is no defence.
        !(self.position.occupied_by(self.ours.color) | by_lesser | self.theirs.all() & !self.ours.all_twice())
    }

    /// Our knights, silvers and golds that have a safe move.
    #[inline(always)]
    fn mobile_minors(&self) -> Bitboard {
        let (position, us, theirs) = (self.position, self.ours.color, self.theirs);
        let (for_knights, for_generals) =
            (self.safe_squares(theirs.by_pawns), self.safe_squares(theirs.by_light));
        let (silvers, occupied) = (position.pieces(us, Silver), position.occupied());
        // A piece reaches a square from wherever the opponent's piece of its kind would attack from there.
        position.pieces(us, Knight) & attacks_of_all(Piece::new(!us, Knight), for_knights, occupied)
            | silvers & attacks_of_all(Piece::new(!us, Silver), for_generals, occupied)
            | (self.ours.generals ^ silvers) & attacks_of_all(Piece::new(!us, Gold), for_generals, occupied)
    }

    /// Six bits, for the kinds that the opponent can drop with check where they cannot be taken.
    #[inline(always)]
    pub(super) fn drop_checks(&self) -> usize {
        32 * self.drop_check(Lance)
            + 16 * self.drop_check(Knight)
            + 8 * self.drop_check(Silver)
            + 4 * self.drop_check(Gold)
            + 2 * self.drop_check(Bishop)
            + self.drop_check(Rook)
    }

    #[inline(always)]
    fn drop_check(&self, kind: PieceKind) -> usize {
        let (ours, occupied) = (self.ours, self.position.occupied());
        let safe = !(occupied | ours.once | ours.ring & !self.theirs.all());
        let checks = attacks(Piece::new(ours.color, kind), self.king, occupied).intersects(safe);
        usize::from(checks & self.position.hand(!ours.color).has(kind))
    }

    /// Three counts of the squares beside our king: its flights, those attacked, and those of them that only it defends.
    #[inline(always)]
    pub(super) fn king_ring(&self) -> usize {
        let (ring, attacked) = (self.ours.ring, self.theirs.all());
        let flights = ring & !attacked & !self.position.occupied_by(self.ours.color);
        (count(flights) * COUNTS + count(ring & attacked)) * COUNTS + count(ring & attacked & !self.ours.once)
    }

    /// Two counts of the squares two steps from our king: those attacked, by twos, and those of them that are undefended.
    #[inline(always)]
    pub(super) fn outer_ring(&self) -> usize {
        let attacked = self.ours.outer_ring & self.theirs.all();
        attacked.len().div_ceil(2).min(COUNTS - 1) * COUNTS + count(attacked & !self.ours.once)
    }

    /// Two counts of the undefended squares in our camp: the empty ones, by threes, and those attacked.
    #[inline(always)]
    pub(super) fn holes(&self) -> usize {
        let holes = self.camp() & !self.ours.all();
        let empty = (holes & !self.position.occupied()).len();
        (empty / 3).min(COUNTS - 1) * COUNTS + count(holes & self.theirs.all())
    }

    /// How many squares we attack.
    #[inline(always)]
    pub(super) fn space(&self) -> usize {
        self.ours.once.len()
    }

    #[inline(always)]
    fn camp(&self) -> Bitboard {
        Bitboard::promotion_zone(!self.ours.color)
    }
}

#[inline(always)]
fn count(squares: Bitboard) -> usize {
    squares.len().min(COUNTS - 1)
}
