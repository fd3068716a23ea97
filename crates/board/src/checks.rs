//! Moves that give check.

use crate::attacks::{self, line, neighbours, reach};
use crate::generate::write_moves;
use crate::move_list::Writer;
use crate::position::Group;
use crate::{Bitboard, Move, MoveList, PieceKind, Position, Promotions, between};

impl Position {
    /// Whether a legal move gives check.
    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (us, to) = (self.side, mv.to());
        let Some(king) = self.king(!us) else { return false };
        if reach(!us, self.piece_after(mv).kind(), king).contains(to) {
            let left = mv.from().map_or(Bitboard::EMPTY, Bitboard::from);
            if !between(king, to).intersects(self.occupied() ^ left) {
                return true;
            }
        }
        let shields = self.shields(!us) & self.occupied_by(us);
        !shields.is_empty()
            && matches!(mv.from(), Some(from) if shields.contains(from) && !line(king, from).contains(to))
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
        let close = neighbours(king) | reach(!us, PieceKind::Knight, king);
        let answers = self.answers_to_check();

        // List the moves to squares where the piece might check, then keep those that do.
        let start = list.len();
        let mut out = Writer::sparse(list);
        let (bishops, rooks) = (self.group(Group::Bishops), self.group(Group::Rooks));
        let mut near = attacks::vicinity(king);
        for square in reach(!us, PieceKind::Knight, king) {
            near |= reach(!us, PieceKind::Knight, square);
        }
        for from in ours & (near | bishops | rooks | self.group(Group::Lances) | self.shields(!us)) {
            let Some(piece) = self.piece_at(from) else { continue };
            let mut targets = attacks::attacks(piece, from, occupied).without(ours);
            if !self.shields(!us).contains(from) {
                targets &= match piece.kind().unpromoted() {
                    PieceKind::Bishop => close | diagonal,
                    PieceKind::Rook | PieceKind::Lance => close | straight,
                    _ => close,
                };
            }
            if piece.kind() == PieceKind::King {
                targets =
                    if targets.is_empty() { targets } else { targets.without(self.pressure(!us, from).once) };
            } else if let Some(own_king) = self.king(us) {
                targets &=
                    if self.shields(us).contains(from) { answers & line(own_king, from) } else { answers };
            }
            write_moves(&mut out, (us, piece.kind()), from, targets, promotions);
        }
        drop(out);
        list.retain_from(
            start,
            #[inline(always)]
            |mv| self.gives_check(mv),
        );

        let open = (close | diagonal | straight).without(occupied) & answers;
        let mut out = Writer::sparse(list);
        for kind in PieceKind::IN_HAND {
            self.write_drops_of(&mut out, kind, reach(!us, kind, king) & open);
        }
    }
}
