//! Mate in one.

use crate::tables::attacks::{self, king_attacks, pseudo_attacks};
use crate::{Bitboard, Move, MoveList, Piece, PieceKind, Position, Promotions, Square};

impl Position {
    /// Whether the side to move has no legal move, and so has lost, in check or not.
    pub fn is_checkmate(&self) -> bool {
        self.legal_moves().is_empty()
    }

    /// Finds a move that mates at once, if there is one. It tries every check, and leaves the position as it was.
    ///
    /// ```
    /// let mut position = yomisuji_board::Position::from_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1")?;
    /// assert_eq!(position.mate_in_one(), Some("G*5b".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mate_in_one(&mut self) -> Option<Move> {
        let mut checks = MoveList::new();
        self.generate_checks(&mut checks, Promotions::Optional);
        checks.iter().copied().find(|&mv| {
            self.make(mv);
            let mated = self.is_checkmate();
            self.unmake();
            mated
        })
    }

    /// A mate in one by a knight or by a piece next to the king, found without making a move.
    ///
    /// The move is always a legal mate, but unlike [`mate_in_one`](Self::mate_in_one) it misses mates from a distance
    /// and a few rare others, and finds none for a side in check.
    #[doc(alias = "mate_1ply")]
    pub fn quick_mate(&self) -> Option<Move> {
        self.cpu.run(
            #[inline(always)]
            || self.find_contact_mate(),
        )
    }

    #[inline(always)]
    fn find_contact_mate(&self) -> Option<Move> {
        let (us, occupied) = (self.side, self.occupied());
        let king = self.king(!us).filter(|_| !self.in_check())?;
        let attacked = self.ring_attacks(us, king);
        let flights = king_attacks(king).without(self.occupied_by(!us) | attacked.once);
        let knight_checks =
            if flights.is_empty() { pseudo_attacks(!us, PieceKind::Knight, king) } else { Bitboard::EMPTY };

        // A check next to the king needs support, and must not be open to capture by an unpinned piece.
        let defenders = self.occupied_by(!us).without(self.blockers(!us) | king.into());
        for to in (attacked.once | knight_checks).without(self.occupied_by(us)) {
            if self.step_attackers(!us, to).intersects(defenders) {
                continue;
            }
            let mates = |kind: PieceKind| -> bool {
                let covered = pseudo_attacks(us, kind, to);
                covered.contains(king) && flights.without(covered).is_empty()
            };
            if !occupied.contains(to) {
                for kind in &PieceKind::IN_HAND[1..] {
                    if self.hand(us).has(*kind)
                        && mates(*kind)
                        && self.contact_check_mates(king, None, *kind, to)
                    {
                        return Move::drop(*kind, to);
                    }
                }
            }
            // A lone attacker cannot support itself, unless a slider stands behind it.
            if !(attacked.twice | knight_checks).contains(to) && self.snipers(us, to).is_empty() {
                continue;
            }
            for from in self.attackers(us, to) {
                let kind = self.piece_at(from)?.kind();
                let zone = Bitboard::promotion_zone(us);
                let promoted = kind.promoted().filter(|_| zone.contains(from) || zone.contains(to));
                for placed in
                    [promoted, Some(kind).filter(|&kind| kind != PieceKind::King)].into_iter().flatten()
                {
                    let mv = Move::normal(from, to, placed != kind);
                    if mates(placed)
                        && self.keeps_king_safe(mv)
                        && self.contact_check_mates(king, Some(from), placed, to)
                    {
                        return Some(mv);
                    }
                }
            }
        }
        None
    }

    /// Whether a pawn dropped on `to`, in front of the enemy king, would mate.
    #[inline(always)]
    pub(crate) fn is_pawn_drop_mate(&self, to: Square) -> bool {
        let us = self.side;
        let supported = self.step_attackers(us, to) | self.snipers(us, to);
        !supported.is_empty()
            && self.king(!us).is_some_and(|king| self.contact_check_mates(king, None, PieceKind::Pawn, to))
    }

    /// Whether a check that cannot be blocked, by a piece that goes to `to` and is then a `kind`, is mate.
    #[inline(never)]
    fn contact_check_mates(&self, king: Square, from: Option<Square>, kind: PieceKind, to: Square) -> bool {
        let us = self.side;
        let left = from.map_or(Bitboard::EMPTY, Bitboard::from);
        let occupied = self.occupied().without(left) | to.into();
        let defenders = self.attackers_with(!us, to, occupied).without(king.into());
        for defender in defenders {
            if self.slider_attackers(us, king, occupied ^ defender.into()).without(left).is_empty() {
                return false;
            }
        }
        let open = occupied ^ king.into();
        let closed =
            self.occupied_by(!us).without(to.into()) | attacks::attacks(Piece::new(us, kind), to, open);
        king_attacks(king)
            .without(closed)
            .all(|flight| !self.attackers_with(us, flight, open).without(left).is_empty())
    }
}
