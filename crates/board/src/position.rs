//! The position and what can be read from it directly.

use crate::repetition::BUCKETS;
use crate::{Bitboard, Color, Cpu, Hand, Move, Piece, PieceKind, Square};

/// The pieces that share a way of moving. A horse or dragon is in two groups. They are in the order of
/// the unpromoted kinds.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    Pawns,
    Lances,
    Knights,
    Silvers,
    Bishops,
    Rooks,
    Golds,
    Kings,
    /// The second group of the kinds that have only one. It is written, to save a branch, and never read.
    Spare,
}

const fn groups_of(kind: PieceKind) -> [Group; 2] {
    match kind {
        PieceKind::Pawn => [Group::Pawns, Group::Spare],
        PieceKind::Lance => [Group::Lances, Group::Spare],
        PieceKind::Knight => [Group::Knights, Group::Spare],
        PieceKind::Silver => [Group::Silvers, Group::Spare],
        PieceKind::Bishop => [Group::Bishops, Group::Spare],
        PieceKind::Rook => [Group::Rooks, Group::Spare],
        PieceKind::King => [Group::Kings, Group::Spare],
        PieceKind::Horse => [Group::Bishops, Group::Kings],
        PieceKind::Dragon => [Group::Rooks, Group::Kings],
        _ => [Group::Golds, Group::Spare],
    }
}

const GROUPS: [[Group; 2]; PieceKind::SLOTS] = {
    let mut table = [[Group::Spare; 2]; PieceKind::SLOTS];
    crate::attacks::each!(kind in 0..14 => {
        table[PieceKind::ALL[kind].index()] = groups_of(PieceKind::ALL[kind]);
    });
    table
};

/// By the side to move, whether it promotes, and the index of the piece at its origin: the piece that arrives.
static AFTER: [[[Option<Piece>; Piece::SLOTS]; 2]; 2] = {
    let mut table = [[[None; Piece::SLOTS]; 2]; 2];
    crate::attacks::each!(number in 0..4 * 28 => {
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
    pub(crate) shields: [Bitboard; 2],
    pub(crate) board_key: u64,
    pub(crate) hand_key: u64,
    pub(crate) hands: [Hand; 2],
    /// One more than the history index of the latest earlier position in the same bucket, or 0.
    pub(crate) same_bucket: u32,
    /// The history index of the position after the latest pass. Nothing before it can be repeated.
    pub(crate) since_pass: u32,
    pub(crate) last_move: Option<Move>,
    pub(crate) captured: Option<Piece>,
}

/// A valid position, with the moves that led to it.
///
/// ```
/// use yomisuji_board::{Color, Position};
///
/// let mut position = Position::startpos();
/// position.play("7g7f".parse()?)?;
/// assert_eq!(position.side_to_move(), Color::White);
/// position.unmake();
/// assert_eq!(position.key(), Position::startpos().key());
/// # Ok::<(), yomisuji_board::MoveError>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) colors: [Bitboard; 2],
    pub(crate) groups: [Bitboard; 9],
    pub(crate) state: State,
    /// By a move's origin: the squares, and then one piece of each kind that can be dropped.
    pub(crate) squares: [Option<Piece>; Move::ORIGINS],
    pub(crate) kings: [Option<Square>; 2],
    pub(crate) side: Color,
    pub(crate) cpu: Cpu,
    pub(crate) first_move_number: u32,
    pub(crate) history: Vec<State>,
    /// The heads of the chains that [`State::same_bucket`] continues.
    pub(crate) buckets: Box<[u32; BUCKETS]>,
}

impl Position {
    /// Generates moves on this kernel instead of the best. The results are the same, in the same order.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.cpu = cpu;
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The piece on a square.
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
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.first_move_number + self.history.len() as u32
    }

    /// The move that led here; `None` in the initial position and after a pass.
    #[inline(always)]
    pub fn last_move(&self) -> Option<Move> {
        self.state.last_move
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
