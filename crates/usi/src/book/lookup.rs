//! Finding a position in a book: by binary search in the file, or through an index of it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Fault;
use super::file::{BookFile, key_of};

/// A book up to this size is indexed whatever its order, since that is quick and samples can miss a fault.
const ALWAYS_INDEXED: u64 = 16 << 20;
/// The largest book that is indexed when it turns out not to be sorted.
pub(super) const MAX_UNSORTED: u64 = 512 << 20;
/// The order of a large book is tested at this many places, and at its end.
const SAMPLES: u64 = 64;
/// The length of each sample in bytes.
const SAMPLE_LEN: u64 = 4 << 10;

pub(super) enum Lookup {
    /// The positions are in the order of their SFEN text.
    Sorted,
    /// The fingerprint of each position with the offset of its moves, in order.
    Indexed(Vec<(u64, u64)>),
}

impl Lookup {
    pub(super) fn new(file: &mut BookFile) -> Result<Lookup, Fault> {
        if file.len() > ALWAYS_INDEXED && looks_sorted(file)? {
            Ok(Lookup::Sorted)
        } else if file.len() <= MAX_UNSORTED {
            index(file).map(Lookup::Indexed)
        } else {
            Err(Fault::NotSorted)
        }
    }

    /// Where the moves of a position start: once for each time that the book has it.
    pub(super) fn find(&self, file: &mut BookFile, sfen: &str) -> Result<Vec<u64>, Fault> {
        let key = key_of(sfen);
        match self {
            Lookup::Sorted => bisect(file, &key),
            Lookup::Indexed(index) => {
                let wanted = fingerprint(&key);
                let rest = &index[index.partition_point(|&(print, _)| print < wanted)..];
                Ok(rest.iter().take_while(|&&(print, _)| print == wanted).map(|&(_, moves)| moves).collect())
            }
        }
    }
}

/// A hash of a key that ignores the order of the hands, which programs write in more than one.
fn fingerprint(key: &str) -> u64 {
    let (board, hands) = key.rsplit_once(' ').unwrap_or((key, ""));
    let mut held: Vec<&str> = hands.split_inclusive(|c: char| !c.is_ascii_digit()).collect();
    held.sort_unstable();
    let mut hasher = DefaultHasher::new();
    (board, held).hash(&mut hasher);
    hasher.finish()
}

fn index(file: &mut BookFile) -> Result<Vec<(u64, u64)>, Fault> {
    let mut index = Vec::new();
    file.seek_line(0)?;
    while let Some(heading) = file.next_heading()? {
        index.push((fingerprint(&heading.key), heading.moves));
    }
    index.sort_unstable();
    Ok(index)
}

/// Whether the samples are in order. The last is the end of the file, where additions are made.
fn looks_sorted(file: &mut BookFile) -> Result<bool, Fault> {
    let span = file.len().saturating_sub(SAMPLE_LEN);
    let mut previous = String::new();
    for start in (0..=SAMPLES).map(|sample| span * sample / SAMPLES) {
        file.seek_line(start)?;
        while let Some(heading) = file.next_heading()?.filter(|heading| heading.moves <= start + SAMPLE_LEN) {
            if heading.key < previous {
                return Ok(false);
            }
            previous = heading.key;
        }
    }
    Ok(true)
}

/// Dropping the move number keeps the order, since the space before it sorts below any piece.
fn bisect(file: &mut BookFile, key: &str) -> Result<Vec<u64>, Fault> {
    let (mut low, mut high) = (0, file.len());
    while low < high {
        let middle = low.midpoint(high);
        file.seek_line(middle)?;
        match file.next_heading()? {
            Some(heading) if heading.key.as_str() < key => low = heading.moves,
            _ => high = middle,
        }
    }
    let mut found = Vec::new();
    file.seek_line(low)?;
    while let Some(heading) = file.next_heading()?.filter(|heading| heading.key == key) {
        found.push(heading.moves);
    }
    Ok(found)
}
