//! The messages of the format. ShogiGUI needs each required field even where it is 0.

use prost::Message;
use yomisuji_board::{Color, Move, PieceKind, Position, Square};
use yomisuji_record::notation::parse_line;

const PROMOTION: u32 = 1 << 19;
/// The bits of a move that say twice that it is White's.
const WHITE: u32 = 1 << 31 | 1 << 28;

/// Counts the states without keeping them: a vector of nothing takes no memory.
#[derive(Message)]
pub(super) struct Outline {
    #[prost(message, repeated, tag = "3")]
    pub(super) states: Vec<()>,
}

#[derive(Message)]
pub(super) struct File {
    #[prost(string, required, tag = "1")]
    pub(super) author: String,
    #[prost(string, required, tag = "2")]
    pub(super) description: String,
    #[prost(message, repeated, tag = "3")]
    pub(super) states: Vec<State>,
}

/// The tag of [`File::states`].
pub(super) const STATES: u32 = 3;

#[derive(Message)]
pub(super) struct State {
    /// Its place in the file.
    #[prost(int32, required, tag = "1")]
    pub(super) id: i32,
    /// ShogiGUI's hash is not published, and other writers leave both keys 0 too.
    #[prost(uint64, required, tag = "2")]
    pub(super) board_key: u64,
    #[prost(uint32, required, tag = "3")]
    pub(super) hand_key: u32,
    #[prost(int32, required, tag = "4")]
    pub(super) games: i32,
    #[prost(int32, required, tag = "5")]
    pub(super) black_wins: i32,
    #[prost(int32, required, tag = "6")]
    pub(super) white_wins: i32,
    #[prost(string, tag = "7")]
    pub(super) sfen: String,
    #[prost(string, tag = "8")]
    pub(super) comment: String,
    #[prost(message, repeated, tag = "9")]
    pub(super) moves: Vec<Edge>,
    #[prost(message, repeated, tag = "10")]
    pub(super) analyses: Vec<Analysis>,
}

#[derive(Message)]
pub(super) struct Edge {
    #[prost(int32, required, tag = "1")]
    pub(super) bits: i32,
    #[prost(int32, required, tag = "2")]
    pub(super) mark: i32,
    #[prost(int32, required, tag = "3")]
    pub(super) weight: i32,
    /// The place of the state that it leads to, or -1.
    #[prost(int32, required, tag = "4")]
    pub(super) next: i32,
}

#[derive(Clone, Message, PartialEq)]
pub(crate) struct Analysis {
    /// From Black's side.
    #[prost(int32, required, tag = "1")]
    pub(super) score: i32,
    #[prost(int32, required, tag = "2")]
    pub(super) depth: i32,
    #[prost(int32, required, tag = "3")]
    pub(super) selective_depth: i32,
    #[prost(int64, required, tag = "4")]
    pub(super) nodes: i64,
    /// As in `△５四歩(53) ▲４八金(49)`.
    #[prost(string, required, tag = "5")]
    pub(super) line: String,
    #[prost(string, tag = "6")]
    pub(super) engine: String,
}

impl Analysis {
    /// The first move of the line, and its reply.
    pub(super) fn head(&self, position: &Position) -> Option<(Move, Option<Move>)> {
        let third = self.line.match_indices(['▲', '△', '☗', '☖']).nth(2);
        let moves = parse_line(position, &self.line[..third.map_or(self.line.len(), |(at, _)| at)]).ok()?;
        Some((*moves.first()?, moves.get(1).copied()))
    }
}

/// Turns a score for the side to move into one for Black, or back.
pub(super) fn flip_for(side: Color, score: i32) -> i32 {
    if side == Color::Black { score } else { score.saturating_neg() }
}

/// From the lowest, four bits each hold the origin's rank and file and the destination's. A drop has no origin. The sixth
/// four are the piece that is taken, and the seventh the piece that moves.
pub(super) fn unpack_move(bits: i32) -> Option<Move> {
    let bits = bits.cast_unsigned();
    let nibble = |place: u32| (bits >> (4 * place) & 0xF) as u8;
    let to = Square::new(nibble(3), nibble(2))?;
    match (nibble(1), nibble(0)) {
        (0, 0) => Move::drop(*PieceKind::IN_HAND.get(usize::from(nibble(6)).checked_sub(1)?)?, to),
        (file, rank) => Some(Move::normal(Square::new(file, rank)?, to, bits & PROMOTION != 0)),
    }
}

pub(super) fn pack_move(position: &Position, mv: Move) -> i32 {
    let square = |square: Square| u32::from(square.file() << 4 | square.rank());
    let kind_at = |square| Some(position.piece_at(square)?.kind());
    let number = |kind: Option<PieceKind>| {
        kind.map_or(0, |kind| {
            let held = PieceKind::IN_HAND.iter().position(|&held| held == kind.unpromoted());
            held.map_or(8, |place| place as u32 + 1) | u32::from(kind.is_promoted()) << 3
        })
    };
    let pieces = number(kind_at(mv.to())) << 20 | number(mv.from().and_then(kind_at).or(mv.dropped())) << 24;
    let flags = if mv.is_promotion() { PROMOTION } else { 0 }
        | if position.side_to_move() == Color::White { WHITE } else { 0 };
    (mv.from().map_or(0, square) | square(mv.to()) << 8 | pieces | flags).cast_signed()
}
