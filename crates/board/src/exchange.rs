//! Static exchange evaluation.

use crate::{Bitboard, Move, PieceKind, Position, Square, between};

impl Position {
    /// Whether a legal move gains at least `threshold` once the captures on its destination are over.
    ///
    /// Each side takes with its cheapest piece and may stop at any time. Pieces count their
    /// [`capture_value`](PieceKind::capture_value); promotions and pins are ignored.
    ///
    /// ```
    /// let position = yomisuji_board::Position::from_usi("startpos moves 7g7f 3c3d")?;
    /// assert!(position.exchange_at_least("8h2b+".parse()?, 0));
    /// assert!(!position.exchange_at_least("8h3c+".parse()?, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        let to = mv.to();
        let gain = self.piece_at(to).map_or(0, |victim| victim.kind().capture_value());
        if gain < threshold {
            return false;
        }
        // What the side about to take must win back to turn the verdict.
        let mut balance = self.piece_before(mv).kind().capture_value().saturating_add(threshold) - gain;
        if balance <= 0 {
            return true;
        }

        let mut occupied = self.occupied().without(mv.from().map_or(Bitboard::EMPTY, Bitboard::from));
        let mut pieces = [Bitboard::EMPTY; 2];
        let mut side = !self.side;
        pieces[side.index()] = self.step_attackers(side, to) | self.aimed_at(side, to);
        if pieces[side.index()].is_empty() {
            return true;
        }
        pieces[self.side.index()] = self.step_attackers(self.side, to) | self.aimed_at(self.side, to);

        let mut holds = true;
        while let Some((from, kind)) = self.cheapest(pieces[side.index()] & occupied, to, occupied) {
            occupied ^= from.into();
            if kind == PieceKind::King {
                return holds ^ self.cheapest(pieces[(!side).index()] & occupied, to, occupied).is_none();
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

    /// The cheapest of the `pieces` aimed at `to` that nothing blocks; the king comes last.
    #[inline(always)]
    fn cheapest(&self, pieces: Bitboard, to: Square, occupied: Bitboard) -> Option<(Square, PieceKind)> {
        let mut best = None;
        let mut lowest = i32::MAX;
        for from in pieces {
            let kind = self.piece_at(from)?.kind();
            let cost = if kind == PieceKind::King { i32::MAX - 1 } else { kind.capture_value() };
            if cost < lowest && !between(to, from).intersects(occupied) {
                (best, lowest) = (Some((from, kind)), cost);
            }
        }
        best
    }
}
