//! The transposition table (TT).
//!
//! Entries are placed by board alone and probed linearly, so one scan meets every hand that a board has
//! been seen with. The part in use starts small and grows: easy problems stay in the cache, and touch
//! little memory. Once it cannot grow, garbage collection (GC) drops the entries that took least work.

mod entry;

use yomisuji_platform::{ZeroedSlice, prefetch};

pub(crate) use self::entry::EntryData;
use self::entry::{Entry, PATH_KEY_MASK};
use crate::error::{MAX_MEGABYTES, MemoryError};
use crate::key::Key;
use crate::monitor::Monitor;
use crate::path::Path;
use crate::solution::Unsolved;
use crate::value::{Disproof, Plies, PnDn, Proof, Solved};

const FIRST_HOMES: usize = 1 << 12;
const GROWTH: usize = 4;
/// Slots past the last home, into which the last run of entries may spill.
const SPILL: usize = 1 << 10;
/// How many slots are sampled to decide what to collect, and rebuilt between looks at the clock.
const BATCH: usize = 1 << 14;
/// Proofs outlive other entries of the same cost, because the line is read from them.
const PROOF_BONUS: u8 = 3;

/// What the table knows of a position.
pub(crate) enum Probe {
    Solved(Solved),
    /// The position has been searched, and was met at this depth or more.
    Unsolved(PnDn, Plies),
    /// The position has not been searched under this bound. Its proof number is at least this, which comes from the
    /// same board with a better hand.
    New(u32),
}

pub(crate) struct TranspositionTable {
    memory: ZeroedSlice<Entry>,
    /// How many slots a board may hash to.
    homes: usize,
    /// How many slots are not empty.
    filled: usize,
    /// Proof numbers are kept only for the search that made them: under another bound they mislead.
    generation: u16,
}

impl TranspositionTable {
    pub(crate) fn new(megabytes: usize) -> Result<TranspositionTable, MemoryError> {
        let bytes = megabytes.checked_mul(1 << 20).filter(|_| (1..=MAX_MEGABYTES).contains(&megabytes));
        let memory = ZeroedSlice::new(bytes.ok_or(MemoryError::OutOfRange(megabytes))? / size_of::<Entry>())
            .map_err(|cause| MemoryError::Refused(megabytes, cause))?;
        Ok(TranspositionTable { memory, homes: FIRST_HOMES, filled: 0, generation: 0 })
    }

    /// Forgets everything. Slots beyond the first few are wiped when the table grows into them.
    pub(crate) fn clear(&mut self) {
        (self.homes, self.filled, self.generation) = (FIRST_HOMES, 0, 0);
        self.memory[..FIRST_HOMES + SPILL].fill(Entry::default());
    }

    /// Becomes a copy of a table of the same size.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn copy_from(&mut self, other: &TranspositionTable) {
        (self.homes, self.filled, self.generation) = (other.homes, other.filled, other.generation);
        self.memory[..other.homes + SPILL].copy_from_slice(&other.memory[..other.homes + SPILL]);
    }

    /// Forgets the proof numbers, and keeps what is solved.
    pub(crate) fn new_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Forgets that mates take some length at least, and keeps that there are none.
    pub(crate) fn forget_bounds(&mut self) {
        let entries = self.memory[..self.homes + SPILL].iter_mut();
        entries.filter(|entry| entry.is_bound()).for_each(|entry| *entry = Entry::VACATED);
    }

    pub(crate) fn hashfull(&self) -> u32 {
        (self.filled as u64 * 2000 / self.max_homes() as u64).min(1000) as u32
    }

    fn max_homes(&self) -> usize {
        self.memory.len() - SPILL
    }

    /// The first slot for a board. It keeps the order of the keys, which lets the table grow in place.
    #[inline(always)]
    fn home(&self, board: u64) -> usize {
        ((u128::from(board) * self.homes as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: &Key) {
        // Two cache lines hold most runs.
        let first = self.memory.as_ptr().wrapping_add(self.home(key.board));
        prefetch(first);
        prefetch(first.wrapping_add(2));
    }

    /// Looks up a position one step beyond `path`, with `plies_left` to mate in.
    #[inline(always)]
    pub(crate) fn probe(&self, key: &Key, plies_left: Plies, path: &Path) -> Probe {
        let holds = |disproof: Disproof| disproof.min_plies > plies_left && disproof.pieces.covers(key.hand);
        let mut shortest: Option<Proof> = None;
        let (mut own, mut repeats) = (None, None);
        // Worse hands bound the disproof number likewise, but it would grow with each piece of a long chase.
        let mut least_pn = 0;
        for entry in &self.memory[self.home(key.board)..self.homes + SPILL] {
            match entry.about(key) {
                None if entry.is_empty() => break,
                Some(EntryData::Unsolved { hand, numbers, depth, generation })
                    if generation == self.generation =>
                {
                    if hand == key.hand {
                        own = Some((numbers, depth));
                    } else if hand.covers(key.hand) {
                        least_pn = least_pn.max(numbers.pn);
                    }
                }
                Some(EntryData::Proved(proof))
                    if proof.max_plies <= shortest.map_or(plies_left, |best| best.max_plies)
                        && key.hand.covers(proof.pieces) =>
                {
                    shortest = Some(proof);
                }
                Some(EntryData::Disproved(disproof)) if holds(disproof) => {
                    return Probe::Solved(Solved::Disproved(disproof));
                }
                Some(EntryData::Repetition { disproof, path_key })
                    if holds(disproof)
                        && path
                            .path_key(disproof.ghi.last)
                            .is_some_and(|ours| ours & PATH_KEY_MASK == path_key) =>
                {
                    repeats = Some(disproof);
                }
                _ => {}
            }
        }
        match (shortest, repeats, own) {
            (Some(proof), ..) => Probe::Solved(Solved::Proved(proof)),
            (_, Some(disproof), _) => Probe::Solved(Solved::Disproved(disproof)),
            (.., Some((numbers, depth))) => Probe::Unsolved(numbers.with_least_pn(least_pn), depth),
            _ => Probe::New(least_pn),
        }
    }

    /// Records the numbers of an unsolved position.
    #[inline(always)]
    pub(crate) fn store_unsolved(&mut self, key: &Key, numbers: PnDn, depth: Plies, nodes: u64) {
        self.store(
            key,
            EntryData::Unsolved { hand: key.hand, numbers, depth, generation: self.generation },
            nodes,
        );
    }

    /// Records what took `nodes` to find, in place of those that it makes useless. Returns the work of the entry.
    #[inline(always)]
    pub(crate) fn store(&mut self, key: &Key, mut data: EntryData, nodes: u64) -> u8 {
        let bonus = if matches!(data, EntryData::Proved(_)) { PROOF_BONUS } else { 0 };
        let mut work = (nodes | 1).ilog2() as u8 + bonus;
        let (home, end) = (self.home(key.board), self.homes + SPILL);
        let slots = &mut self.memory[home..end];
        let mut free = None;
        for (index, entry) in slots.iter_mut().enumerate() {
            if let Some(old) = entry.about(key).filter(|old| data.replaces(old)) {
                if let (
                    EntryData::Unsolved { depth, generation, .. },
                    EntryData::Unsolved { depth: least, generation: then, .. },
                ) = (&mut data, old)
                    && *generation == then
                {
                    *depth = least.min(*depth);
                }
                work = work.max(entry.work);
                *entry = Entry::VACATED;
            }
            if !entry.is_used() && free.is_none() {
                free = Some(index);
                self.filled += usize::from(entry.is_empty());
            }
            if entry.is_empty() {
                break;
            }
        }
        slots[free.unwrap_or(0)] = Entry::new(key, data, work);
        work
    }

    /// The table counts as full when half of its slots are used, which keeps linear probes short.
    #[inline(always)]
    pub(crate) fn is_crowded(&self) -> bool {
        self.filled * 2 > self.homes
    }

    /// Grows, or failing that, collects garbage. If it is interrupted, the search must not go on.
    #[cold]
    pub(crate) fn make_room(&mut self, monitor: &mut Monitor) -> Result<(), Unsolved> {
        let end = self.homes + SPILL;
        let homes = (self.homes * GROWTH).min(self.max_homes());
        let least_work = if homes > self.homes { 0 } else { self.median_work() + 1 };
        for batch in self.memory[end..homes + SPILL].chunks_mut(BATCH) {
            monitor.poll()?;
            batch.fill(Entry::default());
        }
        (self.homes, self.filled) = (homes, 0);
        self.rebuild(end, least_work, monitor)
    }

    fn median_work(&self) -> u8 {
        let mut sample: Vec<u8> =
            self.memory[..BATCH].iter().filter(|entry| entry.is_used()).map(|entry| entry.work).collect();
        sample.sort_unstable();
        sample.get(sample.len() / 2).copied().unwrap_or(0)
    }

    /// Puts the entries below `end` in their new places, one run at a time from the top. No entry's home
    /// moves down, so none lands among those still to be moved.
    fn rebuild(&mut self, end: usize, least_work: u8, monitor: &mut Monitor) -> Result<(), Unsolved> {
        let mut run = Vec::new();
        for index in (0..end).rev() {
            if index.is_multiple_of(BATCH) {
                monitor.poll()?;
            }
            let entry = std::mem::take(&mut self.memory[index]);
            if entry.is_current(self.generation) && entry.work >= least_work {
                run.push(entry);
            }
            if entry.is_empty() || index == 0 {
                run.drain(..).for_each(|entry| self.place(entry));
            }
        }
        Ok(())
    }

    fn place(&mut self, entry: Entry) {
        let (home, end) = (self.home(entry.board), self.homes + SPILL);
        if let Some(slot) = self.memory[home..end].iter_mut().find(|slot| slot.is_empty()) {
            *slot = entry;
            self.filled += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hand::UnaryHand;

    #[test]
    fn a_proof_serves_no_board_that_only_shares_its_hash() {
        let mut tt = TranspositionTable::new(1).unwrap();
        let key = Key { board: 42, verifier: 7, hand: UnaryHand::NONE };
        tt.store(&key, EntryData::Proved(Proof { max_plies: 1, pieces: UnaryHand::NONE }), 1);
        assert!(matches!(tt.probe(&key, 1, &Path::new()), Probe::Solved(_)));
        assert!(matches!(tt.probe(&Key { verifier: 8, ..key }, 1, &Path::new()), Probe::New(_)));
    }
}
