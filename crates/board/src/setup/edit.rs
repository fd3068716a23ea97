//! 盤面編集: moving the pieces of one set about by hand.

use crate::{Color, Piece, PieceKind, Setup, Square};

/// Where a piece of the set can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// On this square.
    Board(Square),
    /// In this side's hand.
    Hand(Color),
    /// In the box (駒箱), which holds whatever is neither on the board nor in a hand.
    PieceBox,
}

impl Setup {
    /// How many pieces of an unpromoted kind are in the box.
    pub fn left_over(&self, kind: PieceKind) -> u8 {
        kind.in_set().saturating_sub(self.counts()[kind.index()])
    }

    /// Carries a piece from one place to another, whatever the rules of play. A piece that stood there goes to where
    /// this one came from. Nothing changes if the piece is not at `from`, or if a king would enter a hand.
    ///
    /// ```
    /// use yomisuji_board::{Color, Piece, PieceKind, Place, Setup, Square};
    ///
    /// let (mut setup, gold) = (Setup::empty(), Piece::new(Color::White, PieceKind::Gold));
    /// let square = Place::Board(Square::new(5, 1).unwrap());
    /// setup.transfer(gold, Place::PieceBox, square);
    /// assert_eq!(setup.to_sfen(), "4g4/9/9/9/9/9/9/9/9 b - 1");
    /// setup.transfer(gold, square, Place::Hand(Color::Black));
    /// assert_eq!(setup.to_sfen(), "9/9/9/9/9/9/9/9/9 b G 1");
    /// ```
    pub fn transfer(&mut self, piece: Piece, from: Place, to: Place) {
        let displaced = if let Place::Board(square) = to { self.piece_at(square) } else { None };
        let fits = |piece: Piece, place| piece.kind() != PieceKind::King || !matches!(place, Place::Hand(_));
        if from != to
            && fits(piece, to)
            && displaced.is_none_or(|it| fits(it, from))
            && self.take(piece, from)
        {
            self.put(piece, to);
            if let Some(displaced) = displaced {
                self.put(displaced, from);
            }
        }
    }

    /// Shows the next face of the piece on a square: it is promoted, or else it becomes the other side's, unpromoted.
    pub fn turn_over(&mut self, square: Square) {
        let Some(piece) = self.piece_at(square) else { return };
        let promoted = piece.kind().promoted().map(|kind| Piece::new(piece.color(), kind));
        self.place(square, promoted.unwrap_or(Piece::new(!piece.color(), piece.kind().unpromoted())));
    }

    /// Whether the piece was there to be taken.
    fn take(&mut self, piece: Piece, from: Place) -> bool {
        match from {
            Place::Board(square) => self.piece_at(square) == Some(piece) && self.remove(square).is_some(),
            Place::Hand(color) => {
                let is_held = self.in_hand(color, piece.kind()) > 0;
                self.remove_from_hand(color, piece.kind(), 1);
                is_held
            }
            Place::PieceBox => self.left_over(piece.kind().unpromoted()) > 0,
        }
    }

    fn put(&mut self, piece: Piece, to: Place) {
        match to {
            Place::Board(square) => _ = self.place(square, piece),
            Place::Hand(color) => self.add_to_hand(color, piece.kind().unpromoted(), 1),
            Place::PieceBox => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KING: Piece = Piece::new(Color::White, PieceKind::King);
    const ROOK: Piece = Piece::new(Color::Black, PieceKind::Rook);

    fn on_file(file: u8) -> Place {
        Place::Board(Square::new(file, 1).unwrap())
    }

    fn after(piece: Piece, from: Place, to: Place) -> String {
        let mut setup = Setup::from_sfen("7+rk/9/9/9/9/9/9/9/9 b R 1").unwrap();
        setup.transfer(piece, from, to);
        setup.to_sfen().replace("/9", "")
    }

    #[test]
    fn a_displaced_piece_goes_to_where_the_other_came_from() {
        assert_eq!(after(KING, on_file(1), on_file(2)), "7k+r b R 1");
        assert_eq!(after(ROOK, Place::Hand(Color::Black), on_file(2)), "7Rk b R 1");
        assert_eq!(
            after(Piece::new(Color::Black, PieceKind::Pawn), Place::PieceBox, on_file(1)),
            "7+rP b R 1"
        );
    }

    #[test]
    fn no_king_enters_a_hand_and_no_piece_comes_from_nowhere() {
        for (piece, from, to) in [
            (KING, on_file(1), Place::Hand(Color::Black)),
            (ROOK, Place::Hand(Color::Black), on_file(1)),
            (ROOK, Place::Hand(Color::White), on_file(5)),
            (ROOK, Place::PieceBox, on_file(5)),
            (ROOK, on_file(1), on_file(5)),
        ] {
            assert_eq!(after(piece, from, to), "7+rk b R 1");
        }
    }

    #[test]
    fn a_piece_shows_each_face_in_turn() {
        let square = Square::new(1, 1).unwrap();
        for (piece, faces) in [(ROOK, "+R r +r R"), (KING, "K k K k")] {
            let mut setup = Setup::empty();
            setup.place(square, piece);
            for face in faces.split(' ') {
                setup.turn_over(square);
                assert_eq!(setup.piece_at(square).unwrap().to_string(), face);
            }
        }
    }
}
