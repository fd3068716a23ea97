//! Who attacks what: attackers of a square, pins, and the king ring.

use crate::macros::each;
use crate::tables::attacks::{self, AttackerMasks, king_attacks, pseudo_attacks, vicinity};
use crate::types::Group;
use crate::{Bitboard, Color, PieceKind, Position, Square, between};

/// The squares that one side attacks at least once, and at least twice.
#[derive(Clone, Copy, Default)]
pub(crate) struct RingAttacks {
    pub(crate) once: Bitboard,
    pub(crate) twice: Bitboard,
}

impl RingAttacks {
    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}

impl Position {
    /// The pieces of `color` that attack `square`, pinned or not.
    #[doc(alias = "attackers_to")]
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
        self.pseudo_attackers(
            color,
            square,
            [Group::Pawns, Group::Knights, Group::Silvers, Group::Golds, Group::Kings],
        )
    }

    #[inline(always)]
    pub(crate) fn slider_attackers(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let straight = self.group(Group::Rooks)
            | AttackerMasks::of(color, square).by(Group::Lances) & self.group(Group::Lances);
        let pieces = attacks::rook(square, occupied) & straight
            | attacks::bishop(square, occupied) & self.group(Group::Bishops);
        pieces & self.occupied_by(color)
    }

    /// Snipers: the sliders of `color` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, color: Color, square: Square) -> Bitboard {
        self.pseudo_attackers(color, square, [Group::Lances, Group::Bishops, Group::Rooks])
    }

    /// The pieces of `color` in these groups that would attack `square` on an empty board.
    #[inline(always)]
    fn pseudo_attackers<const N: usize>(&self, color: Color, square: Square, groups: [Group; N]) -> Bitboard {
        let (masks, mut pieces) = (AttackerMasks::of(color, square), Bitboard::EMPTY);
        for group in groups {
            pieces |= masks.by(group) & self.group(group);
        }
        pieces & self.occupied_by(color)
    }

    /// Finds the blockers of both kings, and returns the sliders that check either.
    #[inline(always)]
    pub(crate) fn update_blockers(&mut self) -> Bitboard {
        let mut checkers = Bitboard::EMPTY;
        for color in Color::ALL {
            let mut blockers = Bitboard::EMPTY;
            if let Some(king) = self.king(color) {
                for sniper in self.snipers(!color, king) {
                    let in_between = between(king, sniper) & self.occupied();
                    checkers |= if in_between.is_empty() { sniper.into() } else { Bitboard::EMPTY };
                    blockers |= if in_between.more_than_one() { Bitboard::EMPTY } else { in_between };
                }
            }
            self.state.blockers[color.index()] = blockers;
        }
        checkers
    }

    /// Blockers: the pieces of either side that alone keep a sniper from the king of `color`. Its own are
    /// pinned, and the enemy's can give a discovered check.
    #[inline(always)]
    pub(crate) fn blockers(&self, color: Color) -> Bitboard {
        self.state.blockers[color.index()]
    }

    /// The attacks of `color` on the ring around the enemy `king`, which blocks no slider.
    #[inline(always)]
    pub(crate) fn ring_attacks(&self, color: Color, king: Square) -> RingAttacks {
        let (ours, ring) = (self.occupied_by(color), king_attacks(king));
        let occupied = self.occupied() ^ king.into();
        let mut attacked = RingAttacks { once: self.pawns(color).forward(color), twice: Bitboard::EMPTY };

        let far = self.group(Group::Lances) | self.group(Group::Bishops) | self.group(Group::Rooks);
        for from in (ours & vicinity(king)).without(far | self.group(Group::Pawns)) {
            attacked.add(
                self.piece_at(from)
                    .map_or(Bitboard::EMPTY, |piece| pseudo_attacks(color, piece.kind(), from)),
            );
        }
        for from in ours & self.group(Group::Lances) & files_around(king) {
            attacked.add(attacks::lance(color, from, occupied));
        }
        for from in ours & self.group(Group::Bishops) {
            if pseudo_attacks(color, PieceKind::Horse, from).intersects(ring) {
                attacked.add(attacks::bishop(from, occupied) | self.promoted_steps(from));
            }
        }
        for from in ours & self.group(Group::Rooks) {
            if pseudo_attacks(color, PieceKind::Dragon, from).intersects(ring) {
                attacked.add(attacks::rook(from, occupied) | self.promoted_steps(from));
            }
        }
        RingAttacks { once: attacked.once & ring, twice: attacked.twice & ring }
    }

    /// The extra steps of a horse or dragon on `from`; none for an unpromoted piece.
    #[inline(always)]
    pub(crate) fn promoted_steps(&self, from: Square) -> Bitboard {
        if self.group(Group::Kings).contains(from) { king_attacks(from) } else { Bitboard::EMPTY }
    }
}

/// The three files around `king`, the only ones where a lance bears on its neighbours.
#[inline(always)]
fn files_around(king: Square) -> Bitboard {
    const AROUND: [Bitboard; 9] = {
        let mut table = [Bitboard::EMPTY; 9];
        each!(file in 0..9 => {
            table[file] = Bitboard::from_bits(((1 << 27) - 1) << (9 * file) >> 9);
        });
        table
    };
    AROUND[king.index() / 9]
}
