//! YaneuraOu's text format: a line `sfen ...` for each position, and then a line for each of its moves.

mod fields;
mod lines;
mod whole;

use std::hash::{DefaultHasher, Hasher};

use yomisuji_board::Position;

use self::fields::Fields;
use self::lines::Lines;
pub(crate) use self::lines::is_start;
pub(crate) use self::whole::{read, write};
use super::storage::Storage;
use crate::{BookMove, Cause};

/// A book up to this size is indexed. Many that should be sorted are only nearly so, and no sample shows it.
pub(crate) const MAX_INDEXED: u64 = 1 << 30;
/// The order of a larger book is tested at this many places, and at its end.
const SAMPLES: u64 = 64;
/// The length of each sample in bytes.
const SAMPLE_LEN: u64 = 4 << 10;

pub(crate) struct TextBook {
    /// The fingerprint of each position with the offset of its heading, in order. A book that has no index has
    /// its positions in the order of their SFEN.
    index: Option<Vec<(u64, u64)>>,
}

impl TextBook {
    pub(crate) fn new(storage: Storage, max_indexed: u64) -> Result<TextBook, Cause> {
        let mut lines = Lines::new(storage);
        lines.check_start()?;
        let index = if lines.len() <= max_indexed { Some(index(&mut lines)?) } else { None };
        if index.is_none() && !looks_sorted(&mut lines)? {
            return Err(Cause::NotSorted(max_indexed));
        }
        Ok(TextBook { index })
    }

    pub(crate) fn find(&self, storage: Storage, position: &Position) -> Result<Vec<BookMove>, Cause> {
        let (mut lines, key) = (Lines::new(storage), lines::key_of(&position.to_sfen()));
        let wanted = fingerprint(&key);
        let offsets = match &self.index {
            Some(index) => {
                let rest = &index[index.partition_point(|&(print, _)| print < wanted)..];
                rest.iter().take_while(|&&(print, _)| print == wanted).map(|&(_, start)| start).collect()
            }
            None => bisect(&mut lines, &key)?,
        };
        let mut entries = Vec::new();
        for offset in offsets {
            lines.seek(offset)?;
            // A file's times can hide a save, so moves are taken only from under the position's own heading.
            if lines.next_heading()?.is_none_or(|heading| fingerprint(&heading.key) != wanted) {
                return Err(Cause::Changed);
            }
            lines.read_moves(|line| add(&mut entries, line))?;
        }
        Ok(entries)
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let text = "is too large to index: a position that is not in the order of SFEN will be missed";
        self.index.is_none().then(|| format!("a text book over {} MiB {text}", MAX_INDEXED >> 20))
    }
}

/// A hash of a key that ignores the order of the hands, which programs write in more than one.
fn fingerprint(key: &str) -> u64 {
    let hash = |text: &str| {
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        hasher.finish()
    };
    let (board, hands) = key.rsplit_once(' ').unwrap_or((key, ""));
    hands.split_inclusive(|c: char| !c.is_ascii_digit()).map(hash).fold(hash(board), u64::wrapping_add)
}

fn index(lines: &mut Lines) -> Result<Vec<(u64, u64)>, Cause> {
    let mut index = Vec::new();
    lines.seek(0)?;
    while let Some(heading) = lines.next_heading()? {
        index.push((fingerprint(&heading.key), heading.start));
    }
    index.sort_unstable();
    Ok(index)
}

/// Whether the samples are in order. The last is the end of the file, where additions are made.
fn looks_sorted(lines: &mut Lines) -> Result<bool, Cause> {
    let sample_len = SAMPLE_LEN.min(lines.len() / (SAMPLES + 1));
    let span = lines.len() - sample_len;
    let mut previous = String::new();
    for start in (0..=SAMPLES).map(|sample| span * sample / SAMPLES) {
        lines.seek(start)?;
        while let Some(heading) = lines.next_heading()?.filter(|heading| heading.moves <= start + sample_len)
        {
            if heading.key < previous {
                return Ok(false);
            }
            previous = heading.key;
        }
    }
    Ok(true)
}

/// Dropping the move number keeps the order, since the space before it sorts below any piece.
fn bisect(lines: &mut Lines, key: &str) -> Result<Vec<u64>, Cause> {
    let (mut low, mut high) = (0, lines.len());
    while low < high {
        let middle = low.midpoint(high);
        lines.seek(middle)?;
        match lines.next_heading()? {
            Some(heading) if heading.key.as_str() < key => low = heading.moves,
            _ => high = middle,
        }
    }
    let mut found = Vec::new();
    lines.seek(low)?;
    while let Some(heading) = lines.next_heading()?.filter(|heading| heading.key == key) {
        found.push(heading.start);
    }
    Ok(found)
}

/// Adds the move on a line, if there is one. It replaces an earlier entry of that move and takes its count.
fn add(entries: &mut Vec<BookMove>, line: &str) {
    let Some(entry) = parse(line) else { return };
    match entries.iter_mut().find(|earlier| earlier.mv == entry.mv) {
        Some(earlier) => *earlier = BookMove { count: earlier.count.saturating_add(entry.count), ..entry },
        None => entries.push(entry),
    }
}

fn parse(line: &str) -> Option<BookMove> {
    let Fields { mv, reply, score, depth, count, .. } = Fields::parse(line)?;
    Some(BookMove { mv, reply, score, depth: Some(depth), count: count.unwrap_or(1) })
}
