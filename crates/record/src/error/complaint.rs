//! What is wrong with a piece of text.

use yomisuji_board::Color;

/// What is wrong with the text that [`Fault::Text`](crate::Fault::Text) quotes. It displays as the rest of a
/// sentence that starts with that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Complaint {
    /// A move was expected.
    #[error("is not a move")]
    NotAMove,
    /// The text has no move, or several, where one was asked for.
    #[error("is not one move")]
    NotOneMove,
    /// A line of KIF or KI2 among the moves is not understood.
    #[error("is not a move or a comment; a comment starts with `*`")]
    NotAMoveOrComment,
    /// A statement of CSA among the moves is not understood.
    #[error("is not a move, a time or an ending")]
    NotAMoveTimeOrEnding,
    /// A line above the moves of CSA or USI looks like play, but is not understood.
    #[error("is not a position or a move")]
    NotAPositionOrMove,
    /// A move says 同, but the move before it is unknown or went elsewhere.
    #[error("says 同, but does not follow a move to that square")]
    WrongSameSquare,
    /// An engine's `info ... pv` follows other moves.
    #[error("is a line of analysis, but moves come before it: keep only one of them")]
    AnalysisAfterMoves,
    /// A branch does not say which move it replaces.
    #[error("does not give the number of a move")]
    NoBranchNumber,
    /// A bracket of PSN is not opened, or not closed.
    #[error("has no partner")]
    UnmatchedBracket,
    /// A time of CSA cannot be read.
    #[error("is not a time")]
    NotATime,
    /// A `P` statement of CSA cannot be read.
    #[error("is not a part of a position")]
    NotAPosition,
    /// A line looks like a part of a board, but there is no diagram.
    #[error("looks like a position, but is not a diagram or a handicap")]
    NotADiagram,
    /// A board of CSA lacks a rank, or repeats one.
    #[error("starts a board that does not have each of nine ranks once")]
    NotNineRanks,
    /// A diagram is drawn from White's side.
    #[error("numbers the files from 1, so the board is upside down")]
    UpsideDown,
    /// A hand cannot be read.
    #[error("is not a hand such as `金　歩二`")]
    NotAHand,
    /// A hand names neither side.
    #[error("does not say whose hand it is: write `先手の持駒：`")]
    HandWithoutOwner,
    /// A hand is given without a diagram.
    #[error("is a hand with no board")]
    HandWithoutBoard,
    /// This side's hand is given twice.
    #[error("is a second hand for {0}")]
    SecondHand(Color),
    /// Two headers name different handicaps.
    #[error("follows another handicap")]
    SecondHandicap,
    /// Two lines give the turn to different sides.
    #[error("contradicts an earlier line")]
    ContradictoryTurn,
    /// A hand or a turn stands among the moves.
    #[error("belongs above the moves")]
    BelowTheMoves,
    /// JKF names an unknown handicap, and gives no board.
    #[error("is not a known preset, and there is no `data`")]
    UnknownPreset,
    /// A link has no position in its own text.
    #[error(
        "holds no position, and nothing is fetched: give the game's KIF, or a link of lishogi's \
         analysis board or editor"
    )]
    LinkWithoutPosition,
    /// A link is to a variant of shogi.
    #[error("is a variant, and only standard shogi is read")]
    Variant,
    /// The text is not the name of a [`Notation`](crate::Notation).
    #[error("is not one of japanese, kif and usi")]
    UnknownNotation,
}
