//! Moves that give check.

use super::legal::write_moves;
use super::list::Writer;
use crate::tables::attacks::{self, king_attacks, line, pseudo_attacks};
use crate::types::Group;
use crate::{Bitboard, Move, MoveList, PieceKind, Position, Promotions, between};

impl Position {
    /// Whether a legal move gives check.
    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (us, to) = (self.side, mv.to());
        let Some(king) = self.king(!us) else { return false };
        if pseudo_attacks(!us, self.piece_after(mv).kind(), king).contains(to) {
            let left = mv.from().map_or(Bitboard::EMPTY, Bitboard::from);
            if !between(king, to).intersects(self.occupied() ^ left) {
                return true;
            }
        }
        let blockers = self.blockers(!us) & self.occupied_by(us);
        !blockers.is_empty()
            && matches!(mv.from(), Some(from) if blockers.contains(from) && !line(king, from).contains(to))
    }

    /// Appends the legal moves that give check, drops included.
    ///
    /// ```
    /// use yomisuji_board::{MoveList, Position, Promotions};
    ///
    /// let position = Position::from_usi("startpos moves 7g7f 3c3d")?;
    /// let mut checks = MoveList::new();
    /// position.generate_checks(&mut checks, Promotions::Optional);
    /// assert_eq!(format!("{checks:?}"), "[8h3c+, 8h3c]");
    /// # Ok::<(), yomisuji_board::PositionError>(())
    /// ```
    #[inline(always)]
    pub fn generate_checks(&self, list: &mut MoveList, promotions: Promotions) {
        let (us, occupied, ours) = (self.side, self.occupied(), self.occupied_by(self.side));
        let Some(king) = self.king(!us) else { return };
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let close = king_attacks(king) | pseudo_attacks(!us, PieceKind::Knight, king);
        let check_mask = self.check_mask();

        // List the moves to squares where the piece might check, then keep those that do.
        let start = list.len();
        let mut out = Writer::sparse(list);
        let (bishops, rooks) = (self.group(Group::Bishops), self.group(Group::Rooks));
        let mut near = attacks::vicinity(king);
        for square in pseudo_attacks(!us, PieceKind::Knight, king) {
            near |= pseudo_attacks(!us, PieceKind::Knight, square);
        }
        for from in ours & (near | bishops | rooks | self.group(Group::Lances) | self.blockers(!us)) {
            let Some(piece) = self.piece_at(from) else { continue };
            let mut targets = attacks::attacks(piece, from, occupied).without(ours);
            if !self.blockers(!us).contains(from) {
                targets &= match piece.kind().unpromoted() {
                    PieceKind::Bishop => close | diagonal,
                    PieceKind::Rook | PieceKind::Lance => close | straight,
                    _ => close,
                };
            }
            if piece.kind() == PieceKind::King {
                targets = if targets.is_empty() {
                    targets
                } else {
                    targets.without(self.ring_attacks(!us, from).once)
                };
            } else if let Some(own_king) = self.king(us) {
                targets &= if self.blockers(us).contains(from) {
                    check_mask & line(own_king, from)
                } else {
                    check_mask
                };
            }
            write_moves(&mut out, (us, piece.kind()), from, targets, promotions);
        }
        drop(out);
        list.retain_from(
            start,
            #[inline(always)]
            |mv| self.gives_check(mv),
        );

        let open = (close | diagonal | straight).without(occupied) & check_mask;
        let mut out = Writer::sparse(list);
        for kind in PieceKind::IN_HAND {
            self.write_drops_of(&mut out, kind, pseudo_attacks(!us, kind, king) & open);
        }
    }
}
