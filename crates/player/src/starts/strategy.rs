//! How one side means to open: a static or a ranging rook, and a castle away from it.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use yomisuji_board::{Move, Piece, PieceKind, Position, Square};

/// Where the rook starts.
const ROOK_FILE: u8 = 2;
const ROOK_RANK: u8 = 8;
/// A rook that has not swung in this many plies is held to it no longer.
const SWING_PLIES: u32 = 20;

/// Where one side means to put its king and rook, as Black sees the board.
pub(super) struct Strategy {
    king: Square,
    rook_file: u8,
}

impl Strategy {
    pub fn choose(rng: &mut impl Rng) -> Strategy {
        // The king goes away from the rook.
        let (king_file, rook_file) = if rng.random_bool(0.65) {
            (*[4, 5, 6, 6, 7, 7, 7, 8, 8, 9].choose(rng).expect("there are files"), ROOK_FILE)
        } else {
            (*[1, 2, 2, 2, 3].choose(rng).expect("there are files"), rng.random_range(5..=8))
        };
        let king_rank = if king_file % 8 == 1 || rng.random_bool(0.25) { 9 } else { 8 };
        Strategy { king: Square::new(king_file, king_rank).expect("it is on the board"), rook_file }
    }

    /// Whether this is the move that takes a ranging rook to its file.
    pub fn is_swing(&self, position: &Position, mv: Move) -> bool {
        self.has_yet_to_swing(position)
            && position.piece_after(mv).kind() == PieceKind::Rook
            && mv.to().seen_by(position.side_to_move()).file() == self.rook_file
    }

    fn has_yet_to_swing(&self, position: &Position) -> bool {
        let us = position.side_to_move();
        let at_home = Square::new(ROOK_FILE, ROOK_RANK).and_then(|home| position.piece_at(home.seen_by(us)));
        self.rook_file != ROOK_FILE
            && position.move_number() <= SWING_PLIES
            && at_home == Some(Piece::new(us, PieceKind::Rook))
    }

    /// Whether the strategy permits a move, however much a search likes it. Captures and evasions are permitted, unless
    /// they decline a promotion for nothing.
    pub fn allows(&self, position: &Position, mv: Move) -> bool {
        let (us, kind) = (position.side_to_move(), position.piece_after(mv).kind());
        let could_promote =
            mv.from().is_some_and(|from| position.is_legal(Move::normal(from, mv.to(), true)));
        if could_promote && matches!(kind, PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook) {
            return false;
        } else if position.in_check() || position.piece_at(mv.to()).is_some() {
            return true;
        }
        // Players keep an exchanged bishop in hand, where a shallow search spends it on a pawn.
        let Some(from) = mv.from() else {
            return kind != PieceKind::Bishop || position.move_number() > SWING_PLIES;
        };
        let (from, to) = (from.seen_by(us), mv.to().seen_by(us));
        if self.has_yet_to_swing(position) && !self.is_swing(position, mv) {
            let blocks = to.rank() == ROOK_RANK && (ROOK_FILE..=self.rook_file).contains(&to.file());
            return !blocks && from.file() != ROOK_FILE;
        }
        match kind {
            PieceKind::Rook if to.rank() >= ROOK_RANK => (to.file() >= 5) == (self.rook_file >= 5),
            PieceKind::King => to.file().abs_diff(self.king.file()) <= from.file().abs_diff(self.king.file()),
            _ => true,
        }
    }

    /// The relative chance that the strategy plays a move.
    pub fn weight(&self, position: &Position, mv: Move) -> u32 {
        let us = position.side_to_move();
        let Some(from) = mv.from() else { return 1 };
        if position.piece_at(mv.to()).is_some() {
            return if position.see_ge(mv, 1) { 3000 } else { 30 };
        }
        if !position.see_ge(mv, 0) {
            return 0;
        }
        let (from, to) = (from.seen_by(us), mv.to().seen_by(us));
        // Files count double, so that a king will step off the back rank to get past its gold.
        let steps =
            |at: Square| 2 * at.file().abs_diff(self.king.file()) + at.rank().abs_diff(self.king.rank());
        let (nearer, forward) = (steps(to) < steps(from), to.rank() < from.rank());
        match position.piece_after(mv).kind() {
            PieceKind::King if nearer && to.rank() >= 8 => 300,
            PieceKind::King => 0,
            PieceKind::Rook if to.file() == self.rook_file && from.file() != self.rook_file => 400,
            PieceKind::Pawn if from.file() == self.rook_file => 50,
            PieceKind::Pawn if from.rank() == 7 && from.file() == 7 => 200,
            PieceKind::Pawn if from.rank() == 7 && from.file() != 8 && from.file() != 2 => 20,
            PieceKind::Silver if forward && to.rank() >= 6 => 30 + 30 * u32::from(nearer),
            PieceKind::Gold if forward && nearer && to.rank() >= 7 => 40,
            PieceKind::Gold | PieceKind::Silver if nearer && steps(to) > 0 => 15,
            PieceKind::Lance if from == self.king && to.rank() == 8 => 100,
            PieceKind::Bishop if from == self.king => 60,
            PieceKind::Bishop | PieceKind::Knight | PieceKind::Pawn => 4,
            _ => 1,
        }
    }
}
