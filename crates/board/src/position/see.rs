//! Static exchange evaluation (SEE).

use std::hint::select_unpredictable;

use crate::macros::each;
use crate::{Bitboard, Move, Piece, PieceKind, Position, Square, between};

/// The cost of each kind, which decides the order in which pieces recapture.
const COSTS: [u16; PieceKind::SLOTS] = {
    let mut table = [0; PieceKind::SLOTS];
    each!(kind in 0..14 => {
        table[PieceKind::ALL[kind].index()] = PieceKind::ALL[kind].capture_value() as u16;
    });
    table[PieceKind::King.index()] = u16::MAX;
    table
};

impl Position {
    /// Static exchange evaluation (SEE): whether a legal move gains at least `threshold` once the captures
    /// on its destination are over.
    ///
    /// Each side takes with its cheapest piece and may stop at any time. Pieces count their
    /// [`capture_value`](PieceKind::capture_value); promotions and pins are ignored.
    ///
    /// ```
    /// let position = yomisuji_board::Position::from_usi("startpos moves 7g7f 3c3d")?;
    /// assert!(position.see_ge("8h2b+".parse()?, 0));
    /// assert!(!position.see_ge("8h3c+".parse()?, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "see")]
    #[inline(always)]
    pub fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        let gain = self.piece_at(mv.to()).map_or(0, |victim| victim.kind().capture_value());
        if gain < threshold {
            return false;
        }
        // What the side about to take must win back to turn the verdict.
        let balance = self.piece_before(mv).kind().capture_value().saturating_add(threshold) - gain;
        balance <= 0 || self.see(mv, balance)
    }

    #[inline]
    fn see(&self, mv: Move, balance: i32) -> bool {
        self.cpu.run(
            #[inline(always)]
            move || self.see_swap(mv, balance),
        )
    }

    /// The swap algorithm.
    #[inline(always)]
    fn see_swap(&self, mv: Move, mut balance: i32) -> bool {
        let to = mv.to();
        let mut occupied = self.occupied().without(mv.from().map_or(Bitboard::EMPTY, Bitboard::from));
        let mut pieces = [Bitboard::EMPTY; 2];
        let mut side = !self.side;
        pieces[side.index()] = self.step_attackers(side, to) | self.snipers(side, to);
        if pieces[side.index()].is_empty() {
            return true;
        }
        pieces[self.side.index()] = self.step_attackers(self.side, to) | self.snipers(self.side, to);

        let mut holds = true;
        while let Some((from, kind)) =
            self.least_valuable_attacker(pieces[side.index()] & occupied, to, occupied)
        {
            occupied ^= from.into();
            if kind == PieceKind::King {
                return holds
                    ^ self
                        .least_valuable_attacker(pieces[(!side).index()] & occupied, to, occupied)
                        .is_none();
            }
            holds = !holds;
            balance = kind.capture_value() - balance;
            if balance < i32::from(holds) {
                break;
            }
            side = !side;
        }
        holds
    }

    /// The cheapest of the `pieces` that bear on `to` and that nothing blocks; the king comes last.
    #[inline(always)]
    fn least_valuable_attacker(
        &self,
        pieces: Bitboard,
        to: Square,
        occupied: Bitboard,
    ) -> Option<(Square, PieceKind)> {
        // The least of these numbers, each a cost with its square below it, needs no branch to find.
        let mut lowest = usize::MAX;
        for from in pieces {
            let cost = COSTS[self.piece_at(from).map_or(0, Piece::index) % PieceKind::SLOTS];
            let is_blocked = between(to, from).intersects(occupied);
            lowest = lowest.min(select_unpredictable(
                is_blocked,
                usize::MAX,
                usize::from(cost) << 8 | from.index(),
            ));
        }
        let from = Square::from_index(lowest % 256)?;
        Some((from, self.piece_at(from)?.kind()))
    }
}
