//! The small values that everything else is made of.

mod bitboard;
mod color;
mod group;
mod hand;
mod moves;
mod piece;
mod square;

pub use self::bitboard::Bitboard;
pub use self::color::Color;
pub(crate) use self::group::{GROUPS, Group};
pub use self::hand::Hand;
pub use self::moves::Move;
pub use self::piece::{Piece, PieceKind};
pub use self::square::Square;
