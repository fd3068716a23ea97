//! Building a position, and refusing one that cannot exist.

use super::{BUCKETS, State};
use crate::tables::attacks::live_squares;
use crate::tables::zobrist;
use crate::{
    Bitboard, Color, Cpu, Hand, Piece, PieceKind, Placement, Position, PositionError, Setup, Square,
};

/// Where a position comes from, which decides how strictly it is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Game,
    /// A problem, which may have two pawns on a file, or a piece that cannot move.
    Composed,
}

impl Position {
    /// The largest move number of an initial position.
    pub const MAX_MOVE_NUMBER: u32 = 65_535;

    /// The start of a game without handicap.
    pub fn startpos() -> Position {
        Position::try_from(&shogi_core::PartialPosition::startpos()).expect("the start position is valid")
    }

    /// The position of a game from all its parts at once. [`Setup`] builds or edits one piece by piece.
    ///
    /// # Errors
    /// The first rule that the position breaks.
    pub fn new(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        hands: [Hand; 2],
        side_to_move: Color,
        move_number: u32,
    ) -> Result<Position, PositionError> {
        let mut setup = Setup::empty();
        setup.side_to_move = side_to_move;
        setup.move_number = move_number;
        for (square, piece) in pieces {
            if setup.place(square, piece).is_some() {
                return Err(PositionError::SquareTaken(square));
            }
        }
        for (color, hand) in Color::ALL.into_iter().zip(hands) {
            PieceKind::IN_HAND.into_iter().for_each(|kind| setup.add_to_hand(color, kind, hand.count(kind)));
        }
        setup.position()
    }

    pub(crate) fn set_up(setup: &Setup, origin: Origin) -> Result<Position, PositionError> {
        let Setup { side_to_move, move_number, .. } = *setup;
        if move_number > Self::MAX_MOVE_NUMBER {
            return Err(PositionError::MoveNumberTooLarge);
        }
        let hands = Color::ALL.map(|color| {
            PieceKind::IN_HAND
                .into_iter()
                .fold(Hand::EMPTY, |hand, kind| hand.with(kind, setup.in_hand(color, kind)))
        });
        let board_key = if side_to_move == Color::White { zobrist::WHITE_TO_MOVE } else { 0 };
        let mut position = Position {
            colors: [Bitboard::EMPTY; 2],
            groups: [Bitboard::EMPTY; 9],
            state: State { hands, board_key, ..State::default() },
            squares: [None; _],
            kings: [None; 2],
            side: side_to_move,
            cpu: Cpu::best(),
            first_move_number: move_number.max(1),
            history: Vec::new(),
            buckets: Box::new([0; BUCKETS]),
        };
        for kind in PieceKind::IN_HAND {
            position.squares[Square::COUNT - 1 + kind.index()] = Some(Piece::new(Color::Black, kind));
        }
        for (square, piece) in setup.pieces() {
            position.put(piece, square, origin)?;
        }
        check_counts(setup)?;
        position.state.hand_key = position
            .placements()
            .filter(|placement| matches!(placement, Placement::Hand(..)))
            .fold(0, |key, held| key.wrapping_add(zobrist::in_hand(held.piece())));
        position.find_checks()?;
        Ok(position)
    }

    fn put(&mut self, piece: Piece, square: Square, origin: Origin) -> Result<(), PositionError> {
        let (color, kind) = (piece.color(), piece.kind());
        if origin == Origin::Game && !live_squares(color, kind).contains(square) {
            return Err(PositionError::DeadPiece(piece, square));
        }
        if origin == Origin::Game && kind == PieceKind::Pawn && self.pawns(color).files().contains(square) {
            return Err(PositionError::TwoPawns(color, square));
        }
        if kind == PieceKind::King && self.kings[color.index()].replace(square).is_some() {
            return Err(PositionError::TwoKings(color));
        }
        self.toggle(piece, square);
        self.squares[square.index()] = Some(piece);
        self.state.board_key ^= zobrist::on_board(piece, square);
        Ok(())
    }

    fn find_checks(&mut self) -> Result<(), PositionError> {
        let checkers =
            |color: Color| self.king(color).map_or(Bitboard::EMPTY, |king| self.attackers(!color, king));
        if !checkers(!self.side).is_empty() {
            return Err(PositionError::WaitingSideInCheck(!self.side));
        }
        self.state.checkers = checkers(self.side);
        self.update_blockers();
        if self.checkers().len() > 2 { Err(PositionError::TooManyCheckers) } else { Ok(()) }
    }
}

fn check_counts(setup: &Setup) -> Result<(), PositionError> {
    let counts = setup.counts();
    for kind in PieceKind::ALL {
        if kind >= PieceKind::King && Color::ALL.iter().any(|&color| setup.in_hand(color, kind) > 0) {
            return Err(PositionError::CannotBeHeld(kind));
        } else if counts[kind.index()] > kind.in_set() {
            return Err(PositionError::TooManyPieces(kind));
        }
    }
    if counts[PieceKind::King.index()] == 0 { Err(PositionError::NoKing) } else { Ok(()) }
}
