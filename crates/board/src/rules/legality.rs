//! Whether an arbitrary move is legal, and if not, why.

use crate::tables::attacks::{line, live_squares, pseudo_attacks};
use crate::{Bitboard, Move, MoveError, PieceKind, Position, Square, between};

impl Position {
    /// Whether the side to move may make this move. The move may be any move at all, even one from another position.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.validate(mv).is_ok()
    }

    #[inline(always)]
    pub(crate) fn validate(&self, mv: Move) -> Result<(), MoveError> {
        if let Some(kind) = mv.dropped() {
            self.validate_drop(kind, mv.to())?;
        }
        if let Some(from) = mv.from() {
            self.validate_board_move(from, mv.to(), mv.is_promotion())?;
        }
        require(self.keeps_king_safe(mv), MoveError::KingInCheck)
    }

    #[inline(always)]
    fn validate_drop(&self, kind: PieceKind, to: Square) -> Result<(), MoveError> {
        let us = self.side;
        require(self.hand(us).has(kind), MoveError::NotInHand)?;
        require(self.piece_at(to).is_none(), MoveError::Occupied)?;
        require(live_squares(us, kind).contains(to), MoveError::DeadPiece)?;
        if kind == PieceKind::Pawn {
            require(!self.pawns(us).files().contains(to), MoveError::TwoPawns)?;
            let checks = self.king(!us).is_some_and(|king| pseudo_attacks(us, kind, to).contains(king));
            require(!(checks && self.is_pawn_drop_mate(to)), MoveError::PawnDropMate)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn validate_board_move(&self, from: Square, to: Square, promote: bool) -> Result<(), MoveError> {
        let us = self.side;
        let kind = self.piece_at(from).filter(|piece| piece.color() == us).ok_or(MoveError::NoPiece)?.kind();
        let open =
            pseudo_attacks(us, kind, from).contains(to) && !between(from, to).intersects(self.occupied());
        require(open, MoveError::Unreachable)?;
        require(!self.occupied_by(us).contains(to), MoveError::Occupied)?;
        if promote {
            let zone = Bitboard::promotion_zone(us);
            require(
                kind.promoted().is_some() && (zone.contains(from) || zone.contains(to)),
                MoveError::CannotPromote,
            )
        } else {
            require(live_squares(us, kind).contains(to), MoveError::DeadPiece)
        }
    }

    #[inline(always)]
    pub(crate) fn keeps_king_safe(&self, mv: Move) -> bool {
        let (us, to) = (self.side, mv.to());
        let Some(king) = self.king(us) else { return true };
        match mv.from() {
            Some(from) if from == king => {
                self.attackers_with(!us, to, self.occupied() ^ king.into()).is_empty()
            }
            Some(from) if self.blockers(us).contains(from) && !line(king, from).contains(to) => false,
            _ => self.check_mask().contains(to),
        }
    }
}

#[inline(always)]
fn require(holds: bool, otherwise: MoveError) -> Result<(), MoveError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
