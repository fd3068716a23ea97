//! Move generation. Every generator gives legal moves only.

mod captures;
mod checks;
mod legal;
mod list;
mod mate;
mod perft;

pub use self::legal::Promotions;
pub use self::list::{IntoMoves, MoveList};
