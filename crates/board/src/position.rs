//! The position and what can be read from it directly.

mod build;
mod change;
mod make;
mod repetition;
mod see;
mod threats;

use std::hash::{Hash, Hasher};

pub(crate) use self::build::Origin;
pub use self::change::{Change, Placement, Transfer};
pub use self::repetition::Repetition;
use crate::macros::each;
use crate::types::{GROUPS, Group};
use crate::{Bitboard, Color, Cpu, Hand, Move, Piece, PieceKind, Square};

/// The number of chains of earlier positions, in which repetitions are looked for.
const BUCKETS: usize = 2048;

/// The piece that a move leaves on its destination, indexed by the side to move, whether the move promotes, and the
/// piece at its origin.
static AFTER: [[[Option<Piece>; Piece::SLOTS]; 2]; 2] = {
    let mut table = [[[None; Piece::SLOTS]; 2]; 2];
    each!(number in 0..4 * 28 => {
        let (side, promotes, kind) = (number % 2, number / 2 % 2, PieceKind::ALL[number / 8]);
        let (found, own) = (Piece::new(Color::ALL[number / 4 % 2], kind), Piece::new(Color::ALL[side], kind));
        table[side][promotes][found.index()] = Some(own.promote_if(promotes == 1));
    });
    table
};

/// What a move changes that is cheaper to save than to work out again.
#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    pub(crate) checkers: Bitboard,
    /// For each king, the pieces of either side that stand alone between it and an enemy slider.
    pub(crate) blockers: [Bitboard; 2],
    pub(crate) board_key: u64,
    pub(crate) hand_key: u64,
    pub(crate) hands: [Hand; 2],
    /// One more than the history index of the latest earlier position in the same bucket, or 0.
    pub(crate) same_bucket: u32,
    /// The history index of the position after the latest pass. Nothing before it can be repeated.
    pub(crate) since_null_move: u32,
    pub(crate) last_move: Option<Move>,
    pub(crate) captured: Option<Piece>,
}

/// A valid position, with the moves that led to it.
///
/// Two positions are equal if the rule of repetition calls them the same: they have the same board, hands and
/// side to move. The move number and the moves that led there do not count.
///
/// Start with [`from_usi`](Self::from_usi), [`legal_moves`](Self::legal_moves), [`play`](Self::play) and its inverse
/// [`unmake`](Self::unmake). [`outcome`](Self::outcome) tells whether the game is over.
///
/// ```
/// use yomisuji_board::{Color, Position};
///
/// let mut position = Position::startpos();
/// position.play("7g7f".parse()?)?;
/// assert_eq!(position.side_to_move(), Color::White);
/// position.unmake();
/// assert_eq!(position, Position::startpos());
/// # Ok::<(), yomisuji_board::MoveError>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) colors: [Bitboard; 2],
    pub(crate) groups: [Bitboard; 9],
    pub(crate) state: State,
    /// The piece at each origin of a move: the 81 squares, and then one piece of each kind that can be dropped.
    pub(crate) squares: [Option<Piece>; Move::ORIGINS],
    pub(crate) kings: [Option<Square>; 2],
    pub(crate) side: Color,
    pub(crate) cpu: Cpu,
    pub(crate) first_move_number: u32,
    pub(crate) history: Vec<State>,
    /// The heads of the chains that [`State::same_bucket`] continues.
    buckets: Box<[u32; BUCKETS]>,
}

impl Position {
    /// Makes the move generators use this kernel instead of the fastest. They give the same moves in the same order.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.cpu = cpu;
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The piece on a square.
    #[doc(alias = "piece_on")]
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// The pieces that a side holds.
    #[inline(always)]
    pub fn hand(&self, color: Color) -> Hand {
        self.state.hands[color.index()]
    }

    /// Where a side's king stands. The attacker of a mate problem has none.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.kings[color.index()]
    }

    /// The squares with a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares with a piece of one side.
    #[inline(always)]
    pub fn occupied_by(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The squares with a side's pieces of exactly this kind: a promoted pawn is neither a pawn nor a gold.
    ///
    /// ```
    /// use yomisuji_board::{Color, PieceKind, Position};
    ///
    /// let position: Position = "startpos moves 7g7f 3c3d 8h2b+".parse()?;
    /// assert_eq!(position.pieces(Color::Black, PieceKind::Horse).len(), 1);
    /// assert!(position.pieces(Color::Black, PieceKind::Bishop).is_empty());
    /// # Ok::<(), yomisuji_board::PositionError>(())
    /// ```
    #[doc(alias = "by_piece")]
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        let group = self.group(GROUPS[kind.index()][0]) & self.occupied_by(color);
        match kind {
            PieceKind::Pawn | PieceKind::Lance | PieceKind::Knight | PieceKind::Silver => group,
            PieceKind::Bishop | PieceKind::Rook => group.without(self.group(Group::Kings)),
            PieceKind::Horse | PieceKind::Dragon => group & self.group(Group::Kings),
            _ => group
                .filter(|&square| self.piece_at(square) == Some(Piece::new(color, kind)))
                .fold(Bitboard::EMPTY, |squares, square| squares | square.into()),
        }
    }

    /// The squares with a side's unpromoted pawns.
    #[inline(always)]
    pub fn pawns(&self, color: Color) -> Bitboard {
        self.group(Group::Pawns) & self.occupied_by(color)
    }

    /// The pieces that give check to the side to move.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.state.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        !self.state.checkers.is_empty()
    }

    /// A hash of the board, both hands and the side to move. Its value may differ between releases.
    #[doc(alias = "zobrist", alias = "hash")]
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.board_key ^ self.state.hand_key
    }

    /// A hash of the board and the side to move, without the hands.
    #[inline(always)]
    pub fn board_key(&self) -> u64 {
        self.state.board_key
    }

    /// The number of the next move, as in SFEN: 1 at the start of a game.
    #[doc(alias = "game_ply")]
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.first_move_number + self.history.len() as u32
    }

    /// The move that led to this position. It is `None` in the initial position and after a pass.
    #[inline(always)]
    pub fn last_move(&self) -> Option<Move> {
        self.state.last_move
    }

    /// The move before the last move, which the side to move made.
    #[inline(always)]
    pub fn move_before_last(&self) -> Option<Move> {
        self.history.last()?.last_move
    }

    /// The piece that the last move took.
    #[inline(always)]
    pub fn last_captured(&self) -> Option<Piece> {
        self.state.captured
    }

    /// The moves made since the initial position, in order and without passes.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.history.iter().chain([&self.state]).filter_map(|state| state.last_move)
    }

    /// The position before all of [`moves`](Self::moves).
    pub fn initial(&self) -> Position {
        let mut position = self.clone();
        for _ in 0..self.history.len() {
            position.unmake();
        }
        position
    }

    /// The piece that stands on the destination after a move of the side to move.
    ///
    /// # Panics
    /// If the move starts from an empty square.
    #[inline(always)]
    pub fn piece_after(&self, mv: Move) -> Piece {
        let piece = self.squares[mv.origin_index()].map_or(0, Piece::index);
        AFTER[self.side.index()][usize::from(mv.is_promotion())][piece].expect("a move starts from a piece")
    }

    #[inline(always)]
    pub(crate) fn piece_before(&self, mv: Move) -> Piece {
        Piece::new(self.side, self.squares[mv.origin_index()].expect("a move starts from a piece").kind())
    }

    #[inline(always)]
    pub(crate) fn group(&self, group: Group) -> Bitboard {
        self.groups[group as usize]
    }

    /// Adds a piece to the bitboards, or removes it.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, square: Square) {
        let square = Bitboard::from(square);
        let [first, second] = GROUPS[piece.kind().index()];
        self.colors[piece.color().index()] ^= square;
        self.groups[first as usize] ^= square;
        self.groups[second as usize] ^= square;
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.side == other.side && self.state.hands == other.state.hands && self.squares == other.squares
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
