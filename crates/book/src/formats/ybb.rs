//! YaneuraOu's binary format: a header, a sorted index of packed positions, and then their moves.

use std::cmp::Ordering;
use std::io::{self, Write};

use yomisuji_board::{Move, PackedSfen, Position};

use super::storage::{Storage, field};
use crate::graph::Entry;
use crate::{BookFormat, BookGraph, BookMove, Cause, Damage, Omission, Omissions, Reading};

const FORMAT: BookFormat = BookFormat::Ybb;
/// The start of the header. The count of positions and the flags follow it, as `u64`s.
pub(crate) const MAGIC: &[u8] = b"YANE-BINBOOK-V1\0";
const HEADER_LEN: u64 = 32;
/// The only flag: each move has a depth.
const HAS_DEPTH: u64 = 1;
/// A packed position, the `u64` offset of its moves, and a `u16` each for its ply and its count of moves.
const INDEX_ENTRY_LEN: u64 = 44;
/// The length of a move that has a depth.
const LONG_MOVE_LEN: u64 = 6;
/// How many entries of the index are read at a time.
const CHUNK: u64 = 4096;

#[derive(PartialEq)]
pub(crate) struct YbbBook {
    positions: u64,
    /// A `u16` move, an `i16` score, and perhaps a `u16` depth.
    move_len: u64,
}

impl YbbBook {
    pub(crate) fn new(mut storage: Storage) -> Result<YbbBook, Cause> {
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
            return Err(Cause::Malformed(FORMAT, Damage::NoHeader));
        }
        let [positions, flags] = [16, 24].map(|offset| u64::from_le_bytes(field(&header, offset)));
        if flags & !HAS_DEPTH != 0 {
            return Err(Cause::Malformed(FORMAT, Damage::Flags(flags)));
        } else if positions > (storage.len() - HEADER_LEN) / INDEX_ENTRY_LEN {
            return Err(cut_short());
        }
        Ok(YbbBook { positions, move_len: if flags == HAS_DEPTH { LONG_MOVE_LEN } else { 4 } })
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
                ..BookMove::bare(Move::from_packed(u16::from_le_bytes(field(record, 0)))?)
            })
        };
        Ok(storage.read_at(start, len)?.chunks(self.move_len as usize).filter_map(entry).collect())
    }

    pub(crate) fn find(&self, mut storage: Storage, position: &Position) -> Result<Vec<BookMove>, Cause> {
        // The header decides where the moves lie, and a file's times can hide a save.
        if YbbBook::from_header(&mut storage)? != *self {
            return Err(Cause::Changed);
        }
        let Some(PackedSfen(key)) = position.to_packed() else { return Ok(Vec::new()) };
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
    Cause::Malformed(FORMAT, Damage::CutShort)
}

pub(crate) fn read(mut storage: Storage, reading: &mut Reading) -> Result<(), Cause> {
    let header = YbbBook::from_header(&mut storage)?;
    let (mut previous, mut moves_left) = (None, storage.len() / header.move_len);
    for first in (0..header.positions).step_by(CHUNK as usize) {
        let len = CHUNK.min(header.positions - first) * INDEX_ENTRY_LEN;
        let index = storage.read_at(HEADER_LEN + first * INDEX_ENTRY_LEN, len)?;
        for record in index.chunks(INDEX_ENTRY_LEN as usize) {
            let packed = PackedSfen(field(record, 0));
            reading.misplaced += usize::from(previous.replace(packed) >= Some(packed));
            let position = Position::from_packed(packed, u16::from_le_bytes(field(record, 40)).into());
            let Some(id) = position.ok().and_then(|position| reading.book.add(&position)) else {
                reading.omissions.add(Omission::InvalidPositions, true);
                continue;
            };
            // Positions that shared their moves could fill any amount of memory.
            let listed = usize::from(u16::from_le_bytes(field(record, 42)));
            moves_left = moves_left.checked_sub(listed as u64).ok_or_else(cut_short)?;
            let moves = header.moves(&mut storage, record)?;
            reading.omissions.add(Omission::IllegalMoves, listed - moves.len());
            for BookMove { mv, score, depth, .. } in moves {
                let entry = Entry::new(mv, None, score, depth.unwrap_or(0), None);
                reading.omissions.add(Omission::LargeNumbers, entry.score().map(i32::from) != score);
                *reading.book.entry(id, mv) = entry;
            }
        }
    }
    Ok(())
}

pub(crate) fn write(book: &BookGraph, out: &mut dyn Write) -> io::Result<Omissions> {
    let mut ids = Vec::from_iter(book.ids().filter(|&id| !book.entries(id).is_empty()));
    ids.sort_unstable_by_key(|&id| &book.node(id).packed);
    out.write_all(&[MAGIC, &(ids.len() as u64).to_le_bytes(), &HAS_DEPTH.to_le_bytes()].concat())?;
    let mut offset = 0_u64;
    for &id in &ids {
        let (node, moves) = (book.node(id), book.entries(id).len() as u16);
        for part in [&node.packed.0[..], &offset.to_le_bytes(), &node.ply.to_le_bytes(), &moves.to_le_bytes()]
        {
            out.write_all(part)?;
        }
        offset += u64::from(moves) * LONG_MOVE_LEN;
    }
    let mut omissions = Omissions::default();
    for entry in ids.into_iter().flat_map(|id| book.entries(id)) {
        let fields = [entry.mv.to_packed(), entry.score().unwrap_or(0).cast_unsigned(), entry.depth];
        out.write_all(fields.map(u16::to_le_bytes).as_flattened())?;
        omissions.add(Omission::Replies, entry.reply.is_some());
        omissions.add(Omission::Counts, entry.count().is_some());
        omissions.add(Omission::MissingScores, entry.score().is_none());
    }
    for notes in book.notes.values() {
        omissions.add(Omission::Results, notes.results.games > 0);
        omissions.add(Omission::Comments, !notes.comment.is_empty());
        omissions.add(Omission::Marks, notes.mark.is_some());
    }
    omissions.add(Omission::Comments, !(book.author.is_empty() && book.description.is_empty()));
    omissions.add(Omission::Analyses, book.analyses.values().map(Vec::len).sum::<usize>());
    Ok(omissions)
}
