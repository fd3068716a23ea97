//! The transposition table (TT), shared by all threads without locks.
//!
//! A bucket is four words: three entries, and their tags. A race can pair a tag with the wrong entry, which
//! is no worse than two keys with one tag. The tag word also holds an epoch. A bucket of another epoch counts
//! as empty, so a table of any size is cleared at once.

mod entry;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use yomisuji_platform::{ZeroedSlice, prefetch};

pub(crate) use self::entry::Entry;
use self::entry::GENERATIONS;
use crate::memory::{self, MEGABYTE};
use crate::ply::Depth;
use crate::{Bound, ResourceError};

const WAYS: usize = 3;
const TAG_BITS: usize = 18;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
const EPOCH_SHIFT: usize = WAYS * TAG_BITS;
const EPOCHS: u64 = 1 << (64 - EPOCH_SHIFT);
/// For replacement, an entry counts as this much shallower for each search that has begun since it was stored.
const DEPTH_PER_GENERATION: Depth = 8;
/// A result replaces one of the same position unless it is this much shallower.
const DEPTH_SLACK: Depth = 4;

/// The entries that share an index. A bucket takes half a cache line.
#[derive(Zeroable)]
#[repr(C, align(32))]
struct Bucket {
    tags: AtomicU64,
    entries: [AtomicU64; WAYS],
}

pub(crate) struct TranspositionTable {
    buckets: ZeroedSlice<Bucket>,
    epoch: u64,
    generation: u8,
}

impl TranspositionTable {
    pub(crate) fn new(megabytes: usize) -> Result<TranspositionTable, ResourceError> {
        let table = TranspositionTable::reserve(0, megabytes)?;
        table.wipe();
        Ok(table)
    }

    /// Replaces the table with an empty one, or on failure keeps it.
    pub(crate) fn resize(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        *self = TranspositionTable::reserve(self.megabytes(), megabytes)?;
        self.wipe();
        Ok(())
    }

    fn reserve(held: usize, megabytes: usize) -> Result<TranspositionTable, ResourceError> {
        if megabytes == 0 {
            return Err(ResourceError::EmptyTable);
        }
        memory::check_room(held, megabytes)?;
        let buckets = ZeroedSlice::new(megabytes.saturating_mul(MEGABYTE) / size_of::<Bucket>())
            .map_err(|_| ResourceError::Memory(megabytes))?;
        Ok(TranspositionTable { buckets, epoch: 1, generation: 0 })
    }

    /// Gives every bucket the epoch 0. On a new table this also takes the page faults, so that no search has to.
    fn wipe(&self) {
        self.buckets.iter().for_each(|bucket| bucket.tags.store(0, Relaxed));
    }

    pub(crate) fn megabytes(&self) -> usize {
        size_of_val(&*self.buckets) / MEGABYTE
    }

    pub(crate) fn clear(&mut self) {
        (self.epoch, self.generation) = (self.epoch + 1, 0);
        if self.epoch == EPOCHS {
            self.wipe();
            self.epoch = 1;
        }
    }

    /// Ages every entry, so that the next search's entries replace them first.
    pub(crate) fn new_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        let bucket = self.bucket(key);
        let tags = bucket.tags.load(Relaxed);
        let word = bucket.entries[way_of(tags, key)?].load(Relaxed);
        (tags >> EPOCH_SHIFT == self.epoch && word != 0).then(|| Entry::unpack(word))
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, entry: Entry) {
        self.store_word(key, entry.pack(self.generation));
    }

    #[inline]
    pub(crate) fn store_word(&self, key: u64, word: u64) {
        let bucket = self.bucket(key);
        let mut tags = bucket.tags.load(Relaxed);
        if tags >> EPOCH_SHIFT != self.epoch {
            tags = self.epoch << EPOCH_SHIFT;
            bucket.tags.store(tags, Relaxed);
            bucket.entries.iter().for_each(|entry| entry.store(0, Relaxed));
        }
        if let Some(way) = way_of(tags, key) {
            bucket.entries[way].store(self.merge(bucket.entries[way].load(Relaxed), word), Relaxed);
            return;
        }
        let replacement_value =
            |way: usize| self.replacement_value(bucket.entries[way].load(Relaxed)) << 2 | way as Depth;
        let way =
            (replacement_value(0).min(replacement_value(1)).min(replacement_value(2)) & 3) as usize % WAYS;
        bucket.entries[way].store(word, Relaxed);
        bucket
            .tags
            .store(tags & !(TAG_MASK << (way * TAG_BITS)) | (key & TAG_MASK) << (way * TAG_BITS), Relaxed);
    }

    /// The replacement rule within one position: the more useful of two entries, with the newest move.
    #[inline(always)]
    fn merge(&self, old_word: u64, new_word: u64) -> u64 {
        let (old, new) = (Entry::unpack(old_word), Entry::unpack(new_word));
        let replaces = new.bound == Some(Bound::Exact)
            || new.depth + 2 * Depth::from(new.tt_pv) + DEPTH_SLACK > old.depth
            || Entry::generation(old_word) != self.generation;
        let best = if new.best == 0 { old.best } else { new.best };
        (if replaces { new_word } else { old_word }) & !u64::from(u16::MAX) | u64::from(best)
    }

    /// The replacement rule: a full bucket gives up the entry of least value, which is its depth less its age.
    #[inline(always)]
    fn replacement_value(&self, word: u64) -> Depth {
        let searches_ago = Depth::from(self.generation.wrapping_sub(Entry::generation(word)) % GENERATIONS);
        if word == 0 {
            Depth::from(i16::MIN)
        } else {
            Entry::unpack(word).depth - DEPTH_PER_GENERATION * searches_ago
        }
    }

    /// How many entries in a thousand the current search has written, from a sample.
    pub(crate) fn hashfull(&self) -> u32 {
        const SAMPLE: usize = 128;
        let live = self.buckets[..SAMPLE]
            .iter()
            .filter(|bucket| bucket.tags.load(Relaxed) >> EPOCH_SHIFT == self.epoch);
        let words = live.flat_map(|bucket| &bucket.entries).map(|entry| entry.load(Relaxed));
        (words.filter(|&word| word != 0 && Entry::generation(word) == self.generation).count() * 1000
            / (SAMPLE * WAYS)) as u32
    }
}

#[inline(always)]
fn way_of(tags: u64, key: u64) -> Option<usize> {
    (0..WAYS).find(|way| (tags >> (way * TAG_BITS) ^ key) & TAG_MASK == 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    fn entry(depth: Depth, best: u16) -> Entry {
        Entry {
            best,
            score: Score(-31_990),
            bound: Some(Bound::Lower),
            depth,
            evaluation: Some(Score(-5)),
            tt_pv: false,
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 3), (3, 7), (4, 1)] {
            table.store(key, entry(depth, 1));
        }
        assert_eq!(
            [1, 2, 3, 4].map(|key| table.probe(key)),
            [Some(entry(9, 1)), None, Some(entry(7, 1)), Some(entry(1, 1))]
        );
    }

    #[test]
    fn a_position_keeps_its_deep_result_and_its_newest_move() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(1, entry(9, 1));
        table.store(1, entry(2, 2));
        assert_eq!(table.probe(1), Some(entry(9, 2)));
        table.store(1, entry(10, 0));
        assert_eq!(table.probe(1), Some(entry(10, 2)));
    }

    #[test]
    fn no_entry_returns_after_any_number_of_clears() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(1, entry(9, 1));
        for _ in 0..2 * EPOCHS {
            table.clear();
            assert_eq!(table.probe(1), None);
        }
    }

    #[test]
    fn a_failed_resize_keeps_the_table() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(1, entry(9, 1));
        assert_eq!(table.resize(usize::MAX), Err(ResourceError::Memory(usize::MAX)));
        assert_eq!(table.resize(0), Err(ResourceError::EmptyTable));
        assert_eq!(table.probe(1), Some(entry(9, 1)));
    }
}
