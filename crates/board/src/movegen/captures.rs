//! Generating captures. Few pieces can capture, so those pieces are found first, and then share one short loop.

use super::legal::declinable;
use crate::tables::attacks::{self, attacks};
use crate::types::Group;
use crate::{Bitboard, Move, MoveList, Position, Promotions, Square};

impl Position {
    /// Appends the legal moves that take a piece.
    pub fn generate_captures(&self, list: &mut MoveList, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            move || self.write_captures(list, promotions),
        );
    }

    #[inline(always)]
    fn write_captures(&self, list: &mut MoveList, promotions: Promotions) {
        let (us, zone) = (self.side, Bitboard::promotion_zone(self.side));
        for from in self.steppers_in_contact() | self.sliders_in_contact() {
            let Some(piece) = self.piece_at(from) else { continue };
            for to in attacks(piece, from, self.occupied()) & self.occupied_by(!us) {
                let plain = Move::normal(from, to, false);
                if !self.keeps_king_safe(plain) {
                    continue;
                }
                let promotes = piece.kind().promoted().is_some() & (zone.contains(from) | zone.contains(to));
                if promotes {
                    list.push(Move::normal(from, to, true));
                }
                if !promotes || declinable(us, piece.kind(), promotions).contains(to) {
                    list.push(plain);
                }
            }
        }
    }

    /// The pawns and knights that attack an enemy, and the other pieces that step and stand next to one.
    #[inline(always)]
    fn steppers_in_contact(&self) -> Bitboard {
        let (us, theirs) = (self.side, self.occupied_by(!self.side));
        let facing = theirs.forward(!us);
        let on_file = facing | theirs | theirs.forward(us);
        let generals = self.group(Group::Silvers) | self.group(Group::Golds) | self.group(Group::Kings);
        let pieces = self.group(Group::Pawns) & facing
            | self.group(Group::Knights) & facing.forward(!us).sideways()
            | generals & (on_file | on_file.sideways());
        pieces & self.occupied_by(us)
    }

    /// The pieces that attack an enemy along a line.
    #[inline(always)]
    fn sliders_in_contact(&self) -> Bitboard {
        let (us, occupied, mut pieces) = (self.side, self.occupied(), Bitboard::EMPTY);
        let (ours, theirs) = (self.occupied_by(us), self.occupied_by(!us));
        let mut note = |from: Square, reached: Bitboard| {
            pieces |= if reached.intersects(theirs) { from.into() } else { Bitboard::EMPTY };
        };
        for from in ours & self.group(Group::Lances) {
            note(from, attacks::lance(us, from, occupied));
        }
        for from in ours & self.group(Group::Bishops) {
            note(from, attacks::bishop(from, occupied));
        }
        for from in ours & self.group(Group::Rooks) {
            note(from, attacks::rook(from, occupied));
        }
        pieces
    }
}
