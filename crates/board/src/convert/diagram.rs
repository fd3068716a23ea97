//! The board as plain text.

use std::fmt;

use crate::{Color, Piece, PieceKind, Position, Square};

/// An ASCII diagram with both hands and the side to move.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_hand(f, Color::White)?;
        writeln!(f, "  9  8  7  6  5  4  3  2  1")?;
        for (rank, letter) in (1..=9).zip('a'..) {
            for square in (1..=9).rev().filter_map(|file| Square::new(file, rank)) {
                match self.piece_at(square) {
                    Some(piece) => write!(f, "{piece:>3}")?,
                    None => f.write_str("  .")?,
                }
            }
            writeln!(f, "  {letter}")?;
        }
        self.write_hand(f, Color::Black)?;
        write!(f, "{} to play move {}", self.side, self.move_number())
    }
}

impl Position {
    fn write_hand(&self, f: &mut fmt::Formatter<'_>, color: Color) -> fmt::Result {
        let hand = self.hand(color);
        write!(f, "{color} holds{}", if hand.is_empty() { " nothing" } else { "" })?;
        for kind in PieceKind::IN_HAND.into_iter().rev().filter(|&kind| hand.has(kind)) {
            write!(f, " {}x{}", Piece::new(color, kind), hand.count(kind))?;
        }
        writeln!(f)
    }
}
