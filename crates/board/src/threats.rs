//! Who attacks what: attackers of a square, pins, and the squares around a king.

use crate::attacks::{self, Approaches, neighbours, reach, vicinity};
use crate::position::Group;
use crate::{Bitboard, Color, PieceKind, Position, Square, between};

/// The squares that one side attacks at least once, and at least twice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pressure {
    pub(crate) once: Bitboard,
    pub(crate) twice: Bitboard,
}

impl Pressure {
    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}

impl Position {
    /// The pieces of `color` that attack `square`, pinned or not.
    #[inline(always)]
    pub fn attackers(&self, color: Color, square: Square) -> Bitboard {
        self.attackers_with(color, square, self.occupied())
    }

    /// As [`attackers`](Self::attackers), with sliders blocked by `occupied` instead.
    #[inline(always)]
    pub(crate) fn attackers_with(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        self.step_attackers(color, square) | self.slider_attackers(color, square, occupied)
    }

    #[inline(always)]
    pub(crate) fn step_attackers(&self, color: Color, square: Square) -> Bitboard {
        self.approaching(
            color,
            square,
            [Group::Pawns, Group::Knights, Group::Silvers, Group::Golds, Group::Kings],
        )
    }

    #[inline(always)]
    pub(crate) fn slider_attackers(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let straight = self.group(Group::Rooks)
            | Approaches::of(color, square).by(Group::Lances) & self.group(Group::Lances);
        let pieces = attacks::rook(square, occupied) & straight
            | attacks::bishop(square, occupied) & self.group(Group::Bishops);
        pieces & self.occupied_by(color)
    }

    /// The sliders of `color` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn aimed_at(&self, color: Color, square: Square) -> Bitboard {
        self.approaching(color, square, [Group::Lances, Group::Bishops, Group::Rooks])
    }

    /// The pieces of `color` in these groups that would attack `square` on an empty board.
    #[inline(always)]
    fn approaching<const N: usize>(&self, color: Color, square: Square, groups: [Group; N]) -> Bitboard {
        let (approaches, mut pieces) = (Approaches::of(color, square), Bitboard::EMPTY);
        for group in groups {
            pieces |= approaches.by(group) & self.group(group);
        }
        pieces & self.occupied_by(color)
    }

    /// Finds the shields of both kings, and returns the sliders that check either.
    #[inline(always)]
    pub(crate) fn find_shields(&mut self) -> Bitboard {
        let mut checkers = Bitboard::EMPTY;
        for color in Color::ALL {
            let mut shields = Bitboard::EMPTY;
            if let Some(king) = self.king(color) {
                for slider in self.aimed_at(!color, king) {
                    let blockers = between(king, slider) & self.occupied();
                    checkers |= if blockers.is_empty() { slider.into() } else { Bitboard::EMPTY };
                    shields |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
                }
            }
            self.state.shields[color.index()] = shields;
        }
        checkers
    }

    /// The pieces of either side that alone keep a slider from the king of `color`.
    #[inline(always)]
    pub(crate) fn shields(&self, color: Color) -> Bitboard {
        self.state.shields[color.index()]
    }

    /// The attacks of `color` on the neighbours of the enemy `king`, which blocks no slider.
    #[inline(always)]
    pub(crate) fn pressure(&self, color: Color, king: Square) -> Pressure {
        let (ours, ring) = (self.occupied_by(color), neighbours(king));
        let occupied = self.occupied() ^ king.into();
        let mut pressure = Pressure { once: self.pawns(color).forward(color), twice: Bitboard::EMPTY };

        let far = self.group(Group::Lances) | self.group(Group::Bishops) | self.group(Group::Rooks);
        for from in (ours & vicinity(king)).without(far | self.group(Group::Pawns)) {
            pressure
                .add(self.piece_at(from).map_or(Bitboard::EMPTY, |piece| reach(color, piece.kind(), from)));
        }
        for from in ours & self.group(Group::Lances) & files_around(king) {
            pressure.add(attacks::lance(color, from, occupied));
        }
        for from in ours & self.group(Group::Bishops) {
            if reach(color, PieceKind::Horse, from).intersects(ring) {
                pressure.add(attacks::bishop(from, occupied) | self.king_steps(from));
            }
        }
        for from in ours & self.group(Group::Rooks) {
            if reach(color, PieceKind::Dragon, from).intersects(ring) {
                pressure.add(attacks::rook(from, occupied) | self.king_steps(from));
            }
        }
        Pressure { once: pressure.once & ring, twice: pressure.twice & ring }
    }

    /// The extra steps of a horse or dragon on `from`; none for an unpromoted piece.
    #[inline(always)]
    pub(crate) fn king_steps(&self, from: Square) -> Bitboard {
        if self.group(Group::Kings).contains(from) { neighbours(from) } else { Bitboard::EMPTY }
    }
}

/// The three files around `king`, the only ones where a lance bears on its neighbours.
#[inline(always)]
fn files_around(king: Square) -> Bitboard {
    const AROUND: [Bitboard; 9] = {
        let mut table = [Bitboard::EMPTY; 9];
        attacks::each!(file in 0..9 => {
            table[file] = Bitboard::from_bits(((1 << 27) - 1) << (9 * file) >> 9);
        });
        table
    };
    AROUND[king.index() / 9]
}
