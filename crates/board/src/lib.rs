#![doc = include_str!("../README.md")]

mod convert;
mod cpu;
mod error;
mod handicap;
mod macros;
mod movegen;
mod position;
mod rules;
mod setup;
mod tables;
mod types;

pub use convert::PackedSfen;
pub use cpu::{Cpu, Kernel, KernelError};
pub use error::{MoveError, PositionError, SfenError};
pub use handicap::Handicap;
pub use movegen::{IntoMoves, MoveList, Promotions};
pub use position::{Change, Placement, Position, Repetition, Transfer};
pub use rules::{EnteringKingRule, Outcome, Rules};
pub use setup::{Place, Setup};
pub use tables::attacks::{attacks, attacks_of_all, between};
pub use types::{Bitboard, Color, Hand, Move, Piece, PieceKind, Square};
