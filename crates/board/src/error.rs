//! Why a move or a position was refused.

use thiserror::Error;

use crate::{Color, Piece, PieceKind, Position, Square};

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    /// The text is not a move.
    #[error("it is not a move in USI notation, such as 7g7f, 8h2b+ or P*5e")]
    Notation,
    /// The side to move has no piece on the origin.
    #[error("the side to move has no piece on that square")]
    NoPiece,
    /// The piece does not move that way, or is blocked.
    #[error("the piece cannot reach that square")]
    Unreachable,
    /// The destination holds a piece that cannot be taken.
    #[error("the destination is occupied")]
    Occupied,
    /// The piece dropped is not in hand.
    #[error("that piece is not in hand")]
    NotInHand,
    /// The piece cannot promote, or the move is outside the promotion zone.
    #[error("the piece cannot promote on this move")]
    CannotPromote,
    /// The piece could never move again.
    #[error("the piece could never move again")]
    DeadPiece,
    /// The file already has an unpromoted pawn of that side.
    #[doc(alias = "nifu")]
    #[error("it puts two pawns on one file")]
    TwoPawns,
    /// A dropped pawn may not mate.
    #[doc(alias = "uchifuzume")]
    #[error("it is a pawn-drop mate")]
    PawnDropMate,
    /// The mover's king would be in check.
    #[error("it leaves the king in check")]
    KingInCheck,
}

/// Why a position cannot be read or cannot exist.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PositionError {
    /// The text is not an SFEN.
    #[error("bad SFEN: {0}")]
    Syntax(SfenError),
    /// A packed position gives a king a square that does not exist.
    #[error("a king is off the board")]
    PackedKingOffBoard,
    /// The pieces of a packed position do not end with its last bit.
    #[error("the position runs past its 256 bits")]
    PackedTooLong,
    /// Two pieces were given the same square.
    #[error("two pieces stand on {0}")]
    SquareTaken(Square),
    /// There are more pieces of a kind than a set has.
    #[error("too many pieces: a set has {} of {}", .0.in_set(), .0)]
    TooManyPieces(PieceKind),
    /// A hand holds a king or a promoted piece.
    #[error("a hand cannot hold {0}")]
    CannotBeHeld(PieceKind),
    /// A side has more than one king.
    #[error("{0} has two kings")]
    TwoKings(Color),
    /// Neither side has a king.
    #[error("there is no king on the board")]
    NoKing,
    /// A side has two unpromoted pawns on the file of this square.
    #[error("{} has two pawns on file {}", .0, .1.file())]
    TwoPawns(Color, Square),
    /// A piece stands where it could never move.
    #[error("dead piece: {0} on {1} could never move")]
    DeadPiece(Piece, Square),
    /// The side that has just moved is in check.
    #[error("{0} is in check, but it is not that side's turn")]
    WaitingSideInCheck(Color),
    /// No move gives check with three pieces.
    #[error("more than two pieces give check")]
    TooManyCheckers,
    /// The move number is over [`Position::MAX_MOVE_NUMBER`].
    #[error("the move number is over the limit of {}", Position::MAX_MOVE_NUMBER)]
    MoveNumberTooLarge,
    /// The list of moves is longer than [`Position::MAX_MOVES`].
    #[error("more moves than the limit of {}", Position::MAX_MOVES)]
    TooManyMoves,
    /// A move of the list is not legal.
    #[error("move {number} ({text}) is illegal: {cause}")]
    IllegalMove {
        /// Its place in the list, from 1.
        number: usize,
        /// The move as it was written.
        text: String,
        /// The rule that it breaks.
        cause: MoveError,
    },
}

impl From<SfenError> for PositionError {
    fn from(error: SfenError) -> PositionError {
        PositionError::Syntax(error)
    }
}

/// Why a text is not an SFEN.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SfenError {
    /// The text has too few fields, or too many.
    #[error("expected a board, a side to move, the hands and a move number")]
    FieldCount,
    /// The board does not have nine ranks.
    #[error("the board must have nine ranks")]
    RankCount,
    /// The rank of this number does not have nine squares.
    #[error("exactly 9 squares are expected in rank {0}")]
    RankLength(u8),
    /// The board has this text, which is neither a piece nor a count of empty squares.
    #[error("`{0}` is not a piece")]
    Piece(String),
    /// The side to move is neither `b` nor `w`.
    #[error("the side to move must be `b` or `w`")]
    SideToMove,
    /// The hands have something other than counts and the pieces that a hand can hold.
    #[error("a hand holds only P, L, N, S, G, B and R, each after its count")]
    Hands,
    /// The move number has something other than digits.
    #[error("the move number is not a whole number")]
    MoveNumber,
    /// A word other than `moves` follows `startpos`.
    #[error("`moves` must follow `startpos`")]
    AfterStartpos,
}
