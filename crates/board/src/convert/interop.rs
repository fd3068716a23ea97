//! Conversions to and from `shogi_core`, the types that other shogi crates share.

use shogi_core as core;

use crate::{Color, Hand, Move, MoveError, Piece, PieceKind, Position, PositionError, Square};

/// Converts both ways between two enums, given the pairs of their variants.
macro_rules! same_enum {
    ($Name:ident: $($ours:ident = $theirs:ident),+) => {
        impl From<core::$Name> for $Name {
            fn from(value: core::$Name) -> $Name {
                match value { $(core::$Name::$theirs => $Name::$ours),+ }
            }
        }

        impl From<$Name> for core::$Name {
            fn from(value: $Name) -> core::$Name {
                match value { $($Name::$ours => core::$Name::$theirs),+ }
            }
        }
    };
}

same_enum!(Color: Black = Black, White = White);
same_enum!(PieceKind: Pawn = Pawn, Lance = Lance, Knight = Knight, Silver = Silver, Gold = Gold, Bishop = Bishop,
    Rook = Rook, King = King, ProPawn = ProPawn, ProLance = ProLance, ProKnight = ProKnight,
    ProSilver = ProSilver, Horse = ProBishop, Dragon = ProRook);

impl From<core::Square> for Square {
    fn from(square: core::Square) -> Square {
        Square::new(square.file(), square.rank()).expect("both crates have the same squares")
    }
}

impl From<Square> for core::Square {
    fn from(square: Square) -> core::Square {
        core::Square::new(square.file(), square.rank()).expect("both crates have the same squares")
    }
}

impl From<core::Piece> for Piece {
    fn from(piece: core::Piece) -> Piece {
        Piece::new(piece.color().into(), piece.piece_kind().into())
    }
}

impl From<Piece> for core::Piece {
    fn from(piece: Piece) -> core::Piece {
        core::Piece::new(piece.kind().into(), piece.color().into())
    }
}

impl TryFrom<core::Hand> for Hand {
    type Error = PositionError;

    fn try_from(theirs: core::Hand) -> Result<Hand, PositionError> {
        PieceKind::IN_HAND.into_iter().try_fold(Hand::EMPTY, |hand, kind| match theirs.count(kind.into()) {
            Some(count) if count <= kind.in_set() => Ok(hand.with(kind, count)),
            _ => Err(PositionError::TooManyPieces(kind)),
        })
    }
}

impl From<Hand> for core::Hand {
    fn from(hand: Hand) -> core::Hand {
        let held = PieceKind::IN_HAND.into_iter().flat_map(|kind| (0..hand.count(kind)).map(move |_| kind));
        held.fold(core::Hand::new(), |theirs, kind| theirs.added(kind.into()).unwrap_or(theirs))
    }
}

/// Fails for the drop of a king or a promoted piece.
impl TryFrom<core::Move> for Move {
    type Error = MoveError;

    fn try_from(mv: core::Move) -> Result<Move, MoveError> {
        match mv {
            core::Move::Normal { from, to, promote } => Ok(Move::normal(from.into(), to.into(), promote)),
            core::Move::Drop { piece, to } => {
                Move::drop(piece.piece_kind().into(), to.into()).ok_or(MoveError::NotInHand)
            }
        }
    }
}

impl Move {
    /// Converts the move to `shogi_core`'s type, in which a drop has an owner, so the mover must be given.
    pub fn to_core(self, mover: Color) -> core::Move {
        let to = self.to().into();
        match (self.from(), self.dropped()) {
            (Some(from), _) => core::Move::Normal { from: from.into(), to, promote: self.is_promotion() },
            (None, kind) => core::Move::Drop {
                piece: Piece::new(mover, kind.expect("a move with no origin is a drop")).into(),
                to,
            },
        }
    }
}

impl TryFrom<&core::PartialPosition> for Position {
    type Error = PositionError;

    fn try_from(theirs: &core::PartialPosition) -> Result<Position, PositionError> {
        let pieces =
            Square::all().filter_map(|square| Some((square, theirs.piece_at(square.into())?.into())));
        let hand = |color: Color| Hand::try_from(theirs.hand_of_a_player(color.into()));
        let hands = [hand(Color::Black)?, hand(Color::White)?];
        Position::new(pieces, hands, theirs.side_to_move().into(), theirs.ply().into())
    }
}

/// Replays the game, so that repetitions are known and every move is checked.
impl TryFrom<&core::Position> for Position {
    type Error = PositionError;

    fn try_from(game: &core::Position) -> Result<Position, PositionError> {
        let mut position = Position::try_from(game.initial_position())?;
        for (number, &mv) in (1..).zip(game.moves()) {
            Move::try_from(mv).and_then(|mv| position.play(mv)).map_err(|cause| {
                PositionError::IllegalMove { number, text: core::ToUsi::to_usi_owned(&mv), cause }
            })?;
        }
        Ok(position)
    }
}

/// A move number over 65,535 becomes 65,535.
impl From<&Position> for core::PartialPosition {
    fn from(position: &Position) -> core::PartialPosition {
        let mut theirs = core::PartialPosition::empty();
        for square in position.occupied() {
            theirs.piece_set(square.into(), position.piece_at(square).map(Into::into));
        }
        for color in Color::ALL {
            *theirs.hand_of_a_player_mut(color.into()) = position.hand(color).into();
        }
        theirs.side_to_move_set(position.side_to_move().into());
        let accepted = theirs.ply_set(u16::try_from(position.move_number()).unwrap_or(u16::MAX));
        debug_assert!(accepted, "only a move number of 0 is refused");
        theirs
    }
}

/// Keeps the moves. The position must have no pass in its history.
impl From<&Position> for core::Position {
    fn from(position: &Position) -> core::Position {
        let mut game = core::Position::arbitrary_position((&position.initial()).into());
        for mv in position.moves() {
            let made = game.make_move(mv.to_core(game.side_to_move().into()));
            debug_assert!(made.is_some(), "a legal move applies");
        }
        game
    }
}
