#![doc = include_str!("../README.md")]

#[doc(inline)]
pub use yomisuji_board::{
    Color, Move, MoveError, Outcome, Piece, PieceKind, Position, PositionError, Rules, Square,
};
#[doc(inline)]
pub use yomisuji_mate::{Answer, Solution};
#[doc(inline)]
pub use yomisuji_player::{Analyser, Analysis, Handle, Request};
#[doc(inline)]
pub use yomisuji_record::{Format, Notation, Record, Records};
#[doc(inline)]
pub use yomisuji_search::{Bound, Ending, Line, Score, Value};
#[doc(inline)]
pub use {
    yomisuji_board as board, yomisuji_book as book, yomisuji_coach as coach, yomisuji_eval as eval,
    yomisuji_mate as mate, yomisuji_networks as networks, yomisuji_player as player,
    yomisuji_record as record, yomisuji_review as review, yomisuji_search as search, yomisuji_usi as usi,
    yomisuji_words as words,
};

/// The example in the project's README is a test too.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ProjectReadme;
