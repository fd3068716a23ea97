//! Apery's format: records of 16 bytes, each a position's Zobrist key, a move, its count and its score.

use rand_mt::Mt64;
use yomisuji_board::{Color, Move, PieceKind, Position, Square};

use super::storage::{Storage, field};
use crate::graph::Entry;
use crate::walk::Walk;
use crate::{BookFormat, BookMove, Cause, Damage, Omission, Reading};

const FORMAT: BookFormat = BookFormat::Apery;
const MAX_LEN: u64 = 1 << 30;
const RECORD_LEN: usize = 16;
const PROMOTION: u16 = 1 << 14;

/// Apery draws its Zobrist keys from `std::mt19937_64` with the default seed: one for each of 31 piece
/// numbers on each square, one for each of 19 counts of each kind in hand, and one for White's turn.
const HAND_KEYS: usize = 31 * Square::COUNT;
const COUNTS: usize = 19;
const TURN_KEY: usize = HAND_KEYS + PieceKind::IN_HAND.len() * COUNTS;

pub(crate) struct AperyBook {
    /// The records, in the order of their keys.
    bytes: Vec<u8>,
    zobrist: Vec<u64>,
}

impl AperyBook {
    pub(crate) fn new(storage: Storage) -> Result<AperyBook, Cause> {
        let mut bytes = storage.all(FORMAT, MAX_LEN)?;
        let (records, rest) = bytes.as_chunks_mut::<RECORD_LEN>();
        if !rest.is_empty() {
            return Err(Cause::Malformed(FORMAT, Damage::PartialRecord));
        } else if 2 * records.iter().filter_map(entry).count() <= records.len() {
            // The format has no header, so only this tells it from another `.bin`, such as a network.
            return Err(Cause::Malformed(FORMAT, Damage::NoMoves));
        }
        records.sort_by_key(key);
        let mut twister = Mt64::new_unseeded();
        Ok(AperyBook { bytes, zobrist: (0..=TURN_KEY).map(|_| twister.next_u64()).collect() })
    }

    /// Only the hand of the side to move counts.
    fn key(&self, position: &Position) -> u64 {
        let side = position.side_to_move();
        let board = Square::all().filter_map(|square| {
            let piece = position.piece_at(square)?;
            let kind = PieceKind::ALL.iter().position(|&kind| kind == piece.kind())?;
            Some((16 * piece.color().index() + kind + 1) * Square::COUNT + square.index())
        });
        let counts = PieceKind::IN_HAND.map(|kind| usize::from(position.hand(side).count(kind)));
        let hand = counts.into_iter().enumerate().map(|(kind, count)| HAND_KEYS + kind * COUNTS + count);
        let turn = (side == Color::White).then_some(TURN_KEY);
        board.chain(hand).chain(turn).fold(0, |key, index| key ^ self.zobrist[index])
    }

    pub(crate) fn find(&self, position: &Position) -> Vec<BookMove> {
        let (wanted, records) = (self.key(position), self.bytes.as_chunks().0);
        let rest = &records[records.partition_point(|record| key(record) < wanted)..];
        rest.iter().take_while(|record| key(record) == wanted).filter_map(entry).collect()
    }
}

fn key(record: &[u8; RECORD_LEN]) -> u64 {
    u64::from_le_bytes(field(record, 0))
}

fn entry(record: &[u8; RECORD_LEN]) -> Option<BookMove> {
    Some(BookMove {
        count: u16::from_le_bytes(field(record, 10)).into(),
        score: Some(i32::from_le_bytes(field(record, 12))),
        ..BookMove::bare(unpack_move(u16::from_le_bytes(field(record, 8)))?)
    })
}

/// The origins past the last square are the pieces in hand, in the order of `PieceKind`.
fn unpack_move(bits: u16) -> Option<Move> {
    let (origin, to) = (usize::from(bits >> 7 & 0x7F), Square::from_index(usize::from(bits & 0x7F))?);
    match Square::from_index(origin) {
        _ if bits >= 2 * PROMOTION => None,
        Some(from) => (from != to).then(|| Move::normal(from, to, bits & PROMOTION != 0)),
        None => Move::drop(*PieceKind::ALL.get(origin - Square::COUNT)?, to),
    }
}

/// The format holds only keys, so its positions are those that legal moves lead to from the start of a game.
pub(crate) fn read(storage: Storage, reading: &mut Reading) -> Result<(), Cause> {
    let (apery, mut walk) = (AperyBook::new(storage)?, Walk::new(&Position::startpos()));
    while let Some(visit) = walk.next() {
        let listed = apery.find(&visit.position);
        for &BookMove { mv, score, count, .. } in &listed {
            let id = reading.book.add(&visit.position).expect("a game has both kings");
            *reading.book.entry(id, mv) = Entry::new(mv, None, score, 0, Some(count));
        }
        let mut position = visit.position.clone();
        for mv in position.legal_moves() {
            position.make(mv);
            if listed.iter().any(|entry| entry.mv == mv) || !apery.find(&position).is_empty() {
                walk.follow(&visit, mv, 1);
            }
            position.unmake();
        }
    }
    let records = apery.bytes.len() / RECORD_LEN;
    reading.omissions.add(Omission::Unreachable, records.saturating_sub(reading.book.moves()));
    Ok(())
}
