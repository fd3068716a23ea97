//! YaneuraOu's binary format: a header, a sorted index of packed positions, and then their moves.

use std::cmp::Ordering;

use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

use super::entry::{BookMove, board_move, drop_move};
use super::error::Cause;
use super::storage::{Index, Storage, field};

const FORMAT: &str = "a YaneuraOu binary book";
/// The count of positions and the flags follow it, as `u64`s.
pub(super) const MAGIC: &[u8] = b"YANE-BINBOOK-V1\0";
const HEADER_LEN: u64 = 32;
/// The only flag: each move has a depth.
const HAS_DEPTH: u64 = 1;
/// A packed position, the `u64` offset of its moves, and a `u16` each for its ply and its count of moves.
const INDEX_ENTRY_LEN: u64 = 44;
const DROP: u16 = 1 << 14;
const PROMOTION: u16 = 1 << 15;

#[derive(PartialEq)]
pub(super) struct YbbBook {
    positions: u64,
    /// A `u16` move, an `i16` score, and perhaps a `u16` depth.
    move_len: u64,
}

impl YbbBook {
    pub(super) fn new(mut storage: Storage) -> Result<YbbBook, Cause> {
        let book = YbbBook::from_header(&mut storage)?;
        // The last position's moves end the file, so this finds a download that broke off.
        if let Some(last) = book.positions.checked_sub(1) {
            let entry = index_entry(&mut storage, last)?;
            book.moves(&mut storage, &entry)?;
        }
        Ok(book)
    }

    fn from_header(storage: &mut Storage) -> Result<YbbBook, Cause> {
        let header = storage.start()?;
        if !header.starts_with(MAGIC) || (header.len() as u64) < HEADER_LEN {
            return Err(Cause::malformed(FORMAT, "it lacks the header"));
        }
        let [positions, flags] = [16, 24].map(|offset| u64::from_le_bytes(field(&header, offset)));
        if flags & !HAS_DEPTH != 0 {
            return Err(Cause::malformed(FORMAT, format!("its flags {flags:#x} are unknown")));
        } else if positions > (storage.len() - HEADER_LEN) / INDEX_ENTRY_LEN {
            return Err(cut_short());
        }
        Ok(YbbBook { positions, move_len: if flags == HAS_DEPTH { 6 } else { 4 } })
    }

    fn moves(&self, storage: &mut Storage, index_entry: &[u8]) -> Result<Vec<BookMove>, Cause> {
        let start = u64::from_le_bytes(field(index_entry, 32))
            .saturating_add(HEADER_LEN + self.positions * INDEX_ENTRY_LEN);
        let len = u64::from(u16::from_le_bytes(field(index_entry, 42))) * self.move_len;
        if start.saturating_add(len) > storage.len() {
            return Err(cut_short());
        }
        let entry = |record: &[u8]| {
            Some(BookMove {
                score: Some(i16::from_le_bytes(field(record, 2)).into()),
                depth: (record.len() > 4).then(|| u16::from_le_bytes(field(record, 4)).into()),
                ..BookMove::bare(unpack_move(u16::from_le_bytes(field(record, 0)))?)
            })
        };
        Ok(storage.read_at(start, len)?.chunks(self.move_len as usize).filter_map(entry).collect())
    }
}

impl Index for YbbBook {
    fn find(&self, mut storage: Storage, position: &Position) -> Result<Vec<BookMove>, Cause> {
        // The header decides where the moves lie, and a file's times can hide a save.
        if YbbBook::from_header(&mut storage)? != *self {
            return Err(Cause::Changed);
        }
        let Some(key) = pack(position) else { return Ok(Vec::new()) };
        let (mut low, mut high) = (0, self.positions);
        while low < high {
            let middle = low.midpoint(high);
            let entry = index_entry(&mut storage, middle)?;
            match entry[..key.len()].cmp(&key) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return self.moves(&mut storage, &entry),
            }
        }
        Ok(Vec::new())
    }
}

fn index_entry(storage: &mut Storage, place: u64) -> Result<Vec<u8>, Cause> {
    Ok(storage.read_at(HEADER_LEN + place * INDEX_ENTRY_LEN, INDEX_ENTRY_LEN)?)
}

fn cut_short() -> Cause {
    Cause::malformed(FORMAT, "it is cut short")
}

fn unpack_move(bits: u16) -> Option<Move> {
    let (from, to) = (bits >> 7 & 0x7F, bits & 0x7F);
    if bits & DROP == 0 { board_move(from, to, bits & PROMOTION != 0) } else { drop_move(from, to) }
}

/// A position in 256 bits (`PackedSfen`), unless it lacks a king.
pub(super) fn pack(position: &Position) -> Option<[u8; 32]> {
    let mut bits = vec![position.side_to_move() == Color::White];
    for color in Color::ALL {
        let king = position.king(color)?.index();
        bits.extend((0..7).map(|bit| king >> bit & 1 == 1));
    }
    for piece in Square::all().map(|square| position.piece_at(square)) {
        if piece.is_none_or(|piece| piece.kind() != PieceKind::King) {
            bits.push(piece.is_some());
            bits.extend(piece.into_iter().flat_map(code));
        }
    }
    for color in Color::ALL {
        for kind in PieceKind::IN_HAND {
            bits.extend((0..position.hand(color).count(kind)).flat_map(|_| code(Piece::new(color, kind))));
        }
    }
    // A piece out of the game is written as a promoted piece in hand. A gold borrows White's silver.
    for kind in PieceKind::IN_HAND {
        let in_play = position.placements().filter(|at| at.piece().kind().unpromoted() == kind).count();
        let gold = Piece::new(Color::White, PieceKind::ProSilver);
        let absent = kind.promoted().map_or(gold, |promoted| Piece::new(Color::Black, promoted));
        bits.extend((in_play..kind.in_set().into()).flat_map(|_| code(absent)));
    }
    let bytes = bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
    Vec::from_iter(bytes).try_into().ok()
}

/// A prefix code for the kind, a bit for its promotion if it has one, and a bit for its owner.
fn code(piece: Piece) -> impl Iterator<Item = bool> {
    let kind = piece.kind();
    let prefix = match kind.unpromoted() {
        PieceKind::Pawn => "0",
        PieceKind::Lance => "100",
        PieceKind::Knight => "101",
        PieceKind::Silver => "110",
        PieceKind::Bishop => "11110",
        PieceKind::Rook => "11111",
        _ => "1110",
    };
    let promotion = (kind != PieceKind::Gold).then_some(kind.is_promoted());
    prefix.chars().map(|bit| bit == '1').chain(promotion).chain([piece.color() == Color::White])
}
