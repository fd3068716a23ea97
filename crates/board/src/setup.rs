//! A position under construction.

mod edit;

pub use self::edit::Place;
use crate::position::Origin;
use crate::{Color, Piece, PieceKind, Position, PositionError, Square};

/// A position under construction. It may break any rule until [`position`](Self::position) checks it.
///
/// ```
/// use yomisuji_board::{Color, Piece, PieceKind, PositionError, Setup, Square};
///
/// let mut setup = Setup::empty();
/// assert_eq!(setup.position(), Err(PositionError::NoKing));
///
/// setup.place(Square::new(5, 1).unwrap(), Piece::new(Color::White, PieceKind::King));
/// setup.place(Square::new(5, 3).unwrap(), Piece::new(Color::Black, PieceKind::Pawn));
/// setup.add_to_hand(Color::Black, PieceKind::Gold, 1);
/// setup.add_left_over_to_hand(Color::White);
/// assert_eq!(setup.position()?.to_sfen(), "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
/// # Ok::<(), PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    board: [Option<Piece>; Square::COUNT],
    /// How many of each piece are in hand, by the piece's index.
    hands: [u8; Piece::SLOTS],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The number of the next move. 0 is read as 1.
    pub move_number: u32,
}

impl Setup {
    /// An empty board and empty hands, with Black to play move 1.
    pub const fn empty() -> Setup {
        Setup { board: [None; _], hands: [0; _], side_to_move: Color::Black, move_number: 1 }
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Every piece on the board with its square, in the order of the squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Puts a piece on a square, and returns the piece that stood there.
    pub fn place(&mut self, square: Square, piece: Piece) -> Option<Piece> {
        self.board[square.index()].replace(piece)
    }

    /// Empties a square, and returns the piece that stood there.
    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        self.board[square.index()].take()
    }

    /// How many pieces of `kind` a side holds.
    pub fn in_hand(&self, color: Color, kind: PieceKind) -> u8 {
        self.hands[Piece::new(color, kind).index()]
    }

    /// Adds pieces to a side's hand. The count stops at 255.
    pub fn add_to_hand(&mut self, color: Color, kind: PieceKind, count: u8) {
        self.hands[Piece::new(color, kind).index()] = self.in_hand(color, kind).saturating_add(count);
    }

    /// Takes pieces out of a side's hand. The count stops at 0.
    pub fn remove_from_hand(&mut self, color: Color, kind: PieceKind, count: u8) {
        self.hands[Piece::new(color, kind).index()] = self.in_hand(color, kind).saturating_sub(count);
    }

    /// Gives a side every piece that is neither on the board nor in a hand, except kings. By custom the defender of a
    /// mate problem holds them.
    pub fn add_left_over_to_hand(&mut self, color: Color) {
        for kind in PieceKind::IN_HAND {
            self.add_to_hand(color, kind, self.left_over(kind));
        }
    }

    /// The position, checked by the rules of a game. One king may be missing.
    ///
    /// # Errors
    /// The first rule that the position breaks.
    pub fn position(&self) -> Result<Position, PositionError> {
        Position::set_up(self, Origin::Game)
    }

    /// The position of a composed problem, which may have two pawns on a file or a piece that can never move.
    /// The moves from there keep every rule.
    ///
    /// # Errors
    /// The first of the other rules that the position breaks.
    pub fn composed_position(&self) -> Result<Position, PositionError> {
        Position::set_up(self, Origin::Composed)
    }

    /// How many pieces are on the board or in hand, by the index of their unpromoted kind.
    pub(crate) fn counts(&self) -> [u8; PieceKind::SLOTS] {
        let mut counts: [u8; _] =
            std::array::from_fn(|kind| self.hands[kind].saturating_add(self.hands[PieceKind::SLOTS + kind]));
        for piece in self.board.iter().flatten() {
            let count = &mut counts[piece.kind().unpromoted().index()];
            *count = count.saturating_add(1);
        }
        counts
    }
}

/// Keeps the board, the hands, the side to move and the move number, but not the moves that led there.
impl From<&Position> for Setup {
    fn from(position: &Position) -> Setup {
        let mut setup = Setup::empty();
        setup.board.copy_from_slice(&position.squares[..Square::COUNT]);
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND {
                setup.add_to_hand(color, kind, position.hand(color).count(kind));
            }
        }
        Setup { side_to_move: position.side_to_move(), move_number: position.move_number(), ..setup }
    }
}
