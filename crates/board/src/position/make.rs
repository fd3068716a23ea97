//! Making and unmaking moves.

use crate::tables::attacks::pseudo_attacks;
use crate::tables::zobrist;
use crate::{Bitboard, Change, Move, MoveError, Piece, PieceKind, Placement, Position, Transfer};

impl Position {
    /// Makes a move after checking that it is legal. [`unmake`](Self::unmake) takes it back.
    ///
    /// # Errors
    /// The rule that the move breaks. The position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<Change, MoveError> {
        self.validate(mv)?;
        Ok(self.make(mv))
    }

    /// A copy of the position after `moves`, which must be legal, as for [`make`](Self::make).
    #[must_use]
    pub fn after(&self, moves: &[Move]) -> Position {
        let mut position = self.clone();
        moves.iter().for_each(|&mv| _ = position.make(mv));
        position
    }

    /// Makes a move that is known to be legal, and tells which pieces it changed.
    ///
    /// # Panics
    /// An illegal move may panic, now or later, or leave a meaningless position. Use
    /// [`play`](Self::play) for moves from outside.
    #[doc(alias = "do_move")]
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Change {
        let (us, to) = (self.side, mv.to());
        let (piece, placed, victim) = (self.piece_before(mv), self.piece_after(mv), self.piece_at(to));
        self.push_state();
        let (board, hand) = zobrist::of_move(mv, piece, victim);
        self.state.board_key ^= board;
        self.state.hand_key = self.state.hand_key.wrapping_add(hand);
        self.link_state();

        let before = if let Some(from) = mv.from() {
            self.toggle(piece, from);
            self.squares[from.index()] = None;
            Placement::Board(piece, from)
        } else {
            self.state.hands[us.index()].remove(piece.kind());
            Placement::Hand(piece, self.hand(us).count(piece.kind()))
        };
        let mut captured = None;
        if let Some(victim) = victim {
            let held = Piece::new(us, victim.kind().unpromoted());
            let after = Placement::Hand(held, self.hand(us).count(held.kind()));
            captured = Some(Transfer { before: Placement::Board(victim, to), after });
            self.toggle(victim, to);
            self.state.hands[us.index()].add(held.kind());
        }
        self.toggle(placed, to);
        self.squares[to.index()] = Some(placed);
        if piece.kind() == PieceKind::King {
            self.kings[us.index()] = Some(to);
        }
        self.side = !us;
        self.state.last_move = Some(mv);
        self.state.captured = victim;

        self.state.checkers = self.update_blockers();
        if let Some(king) = self.king(!us)
            && pseudo_attacks(us, placed.kind(), to).contains(king)
            && !crate::between(king, to).intersects(self.occupied())
        {
            self.state.checkers |= to.into();
        }
        Change { moved: Transfer { before, after: Placement::Board(placed, to) }, captured }
    }

    /// Passes the turn, as null-move pruning does. [`unmake`](Self::unmake) takes it back.
    ///
    /// # Panics
    /// If the side to move is in check.
    #[doc(alias = "null_move", alias = "do_null_move")]
    #[inline(always)]
    pub fn pass(&mut self) {
        assert!(self.state.checkers == Bitboard::EMPTY, "a side in check cannot pass");
        self.push_state();
        self.side = !self.side;
        self.state.board_key ^= zobrist::WHITE_TO_MOVE;
        self.link_state();
        self.state.since_null_move = self.history.len() as u32;
        self.state.last_move = None;
        self.state.captured = None;
    }

    /// Takes back the last move or pass. In the initial position it does nothing.
    #[doc(alias = "undo_move")]
    #[inline(always)]
    pub fn unmake(&mut self) {
        let (last_move, captured) = (self.state.last_move, self.state.captured);
        if !self.pop_state() {
            return;
        }
        self.side = !self.side;
        let Some(mv) = last_move else { return };

        let to = mv.to();
        let placed = self.piece_at(to).expect("the moved piece stands on its destination");
        self.toggle(placed, to);
        self.squares[to.index()] = captured;
        if let Some(victim) = captured {
            self.toggle(victim, to);
        }
        if let Some(from) = mv.from() {
            let piece =
                if mv.is_promotion() { Piece::new(self.side, placed.kind().unpromoted()) } else { placed };
            self.toggle(piece, from);
            self.squares[from.index()] = Some(piece);
            if piece.kind() == PieceKind::King {
                self.kings[self.side.index()] = Some(from);
            }
        }
    }

    /// The [`key`](Self::key) that a legal move leads to, without making it.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let (board, hand) = zobrist::of_move(mv, self.piece_before(mv), self.piece_at(mv.to()));
        self.state.board_key ^ board ^ self.state.hand_key.wrapping_add(hand)
    }

    /// The [`board_key`](Self::board_key) that a legal move leads to, without making it.
    #[inline(always)]
    pub fn board_key_after(&self, mv: Move) -> u64 {
        self.state.board_key ^ zobrist::of_move(mv, self.piece_before(mv), self.piece_at(mv.to())).0
    }
}
