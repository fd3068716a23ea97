#![doc = include_str!("../README.md")]

mod convert;
mod cpu;
mod error;
mod macros;
mod movegen;
mod position;
mod rules;
mod tables;
mod types;

pub use cpu::{Cpu, Kernel, KernelError};
pub use error::{MoveError, PositionError};
pub use movegen::{IntoMoves, MoveList, Promotions};
pub use position::{Change, Placement, Position, Repetition, Transfer};
pub use rules::{EnteringKingRule, Outcome, Rules};
#[doc(hidden)]
pub use tables::attacks::attacks_of_all;
pub use tables::attacks::{attacks, between};
pub use types::{Bitboard, Color, Hand, Move, Piece, PieceKind, Square};
