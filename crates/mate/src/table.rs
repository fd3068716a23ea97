//! The transposition table.
//!
//! Entries are placed by board alone and probed linearly, so one scan meets every hand that a board has
//! been seen with. The part in use starts small and grows: easy problems stay in the cache, and touch
//! little memory. Once it cannot grow, the entries that were cheapest to make are collected.

use crate::Reason;
use crate::entry::{Entry, Fact, TRAIL_MASK};
use crate::key::Key;
use crate::memory::{Memory, MemoryError};
use crate::path::Path;
use crate::value::{Disproof, Numbers, Plies, Proof, Verdict};
use crate::watch::Watch;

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
    Solved(Verdict),
    /// It has been searched, and was met at this depth or more.
    Open(Numbers, Plies),
    /// It has not been searched under this bound. It is no easier than these numbers, which come from the
    /// same board with other hands.
    New(Numbers),
}

pub(crate) struct Table {
    memory: Memory,
    /// How many slots a board may hash to.
    homes: usize,
    /// How many slots are not empty.
    filled: usize,
    /// Proof numbers are kept only for the search that made them: under another bound they mislead.
    epoch: u16,
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Result<Table, MemoryError> {
        Ok(Table { memory: Memory::new(megabytes)?, homes: FIRST_HOMES, filled: 0, epoch: 0 })
    }

    /// Forgets everything. Slots beyond the first few are wiped when the table grows into them.
    pub(crate) fn clear(&mut self) {
        (self.homes, self.filled, self.epoch) = (FIRST_HOMES, 0, 0);
        self.memory[..FIRST_HOMES + SPILL].fill(Entry::default());
    }

    /// Forgets the proof numbers, and keeps what is solved.
    pub(crate) fn next_epoch(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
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
        self.memory.prefetch(self.home(key.board));
    }

    /// Looks up a position one step beyond `path`, with `left` plies to mate in.
    #[inline(always)]
    pub(crate) fn probe(&self, key: &Key, left: Plies, path: &Path) -> Probe {
        let holds = |disproof: Disproof| disproof.at_least > left && disproof.despite.covers(key.hand);
        let mut shortest: Option<Proof> = None;
        let (mut own, mut repeats) = (None, None);
        let mut floor = Numbers { proof: 0, disproof: 0 };
        for entry in &self.memory[self.home(key.board)..self.homes + SPILL] {
            match entry.about(key) {
                None if entry.is_empty() => break,
                Some(Fact::Open { hand, numbers, depth, epoch }) if epoch == self.epoch => {
                    if hand == key.hand {
                        own = Some((numbers, depth));
                    } else if hand.covers(key.hand) {
                        floor.proof = floor.proof.max(numbers.proof);
                    } else if key.hand.covers(hand) {
                        floor.disproof = floor.disproof.max(numbers.disproof);
                    }
                }
                Some(Fact::Proved(proof))
                    if proof.within <= shortest.map_or(left, |best| best.within)
                        && key.hand.covers(proof.needs) =>
                {
                    shortest = Some(proof);
                }
                Some(Fact::Disproved(disproof)) if holds(disproof) => {
                    return Probe::Solved(Verdict::Disproved(disproof));
                }
                Some(Fact::Repeats { disproof, trail })
                    if holds(disproof)
                        && path
                            .trail(disproof.returns.last)
                            .is_some_and(|ours| ours & TRAIL_MASK == trail) =>
                {
                    repeats = Some(disproof);
                }
                _ => {}
            }
        }
        match (shortest, repeats, own) {
            (Some(proof), ..) => Probe::Solved(Verdict::Proved(proof)),
            (_, Some(disproof), _) => Probe::Solved(Verdict::Disproved(disproof)),
            (.., Some((numbers, depth))) => Probe::Open(numbers.max(floor), depth),
            _ => Probe::New(floor),
        }
    }

    /// Records the numbers of an unsolved position.
    #[inline(always)]
    pub(crate) fn store_open(&mut self, key: &Key, numbers: Numbers, depth: Plies, nodes: u64) {
        self.store(key, Fact::Open { hand: key.hand, numbers, depth, epoch: self.epoch }, nodes);
    }

    /// Records a fact that took `nodes` to find, in place of those that it makes useless.
    #[inline(always)]
    pub(crate) fn store(&mut self, key: &Key, mut fact: Fact, nodes: u64) {
        let bonus = if matches!(fact, Fact::Proved(_)) { PROOF_BONUS } else { 0 };
        let mut worth = (nodes | 1).ilog2() as u8 + bonus;
        let (home, end) = (self.home(key.board), self.homes + SPILL);
        let slots = &mut self.memory[home..end];
        let mut free = None;
        for (index, entry) in slots.iter_mut().enumerate() {
            if let Some(old) = entry.about(key).filter(|old| fact.replaces(old)) {
                if let (Fact::Open { depth, epoch, .. }, Fact::Open { depth: least, epoch: then, .. }) =
                    (&mut fact, old)
                    && *epoch == then
                {
                    *depth = least.min(*depth);
                }
                worth = worth.max(entry.worth);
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
        slots[free.unwrap_or(0)] = Entry::new(key, fact, worth);
    }

    /// Half empty, a linear probe is still short.
    #[inline(always)]
    pub(crate) fn is_crowded(&self) -> bool {
        self.filled * 2 > self.homes
    }

    /// Grows, or failing that, collects. If it is interrupted, the search must not go on.
    #[cold]
    pub(crate) fn make_room(&mut self, watch: &mut Watch) -> Result<(), Reason> {
        let end = self.homes + SPILL;
        let homes = (self.homes * GROWTH).min(self.max_homes());
        let least_worth = if homes > self.homes { 0 } else { self.median_worth() + 1 };
        for batch in self.memory[end..homes + SPILL].chunks_mut(BATCH) {
            watch.poll()?;
            batch.fill(Entry::default());
        }
        (self.homes, self.filled) = (homes, 0);
        self.rebuild(end, least_worth, watch)
    }

    fn median_worth(&self) -> u8 {
        let mut sample: Vec<u8> =
            self.memory[..BATCH].iter().filter(|entry| entry.is_used()).map(|entry| entry.worth).collect();
        sample.sort_unstable();
        sample.get(sample.len() / 2).copied().unwrap_or(0)
    }

    /// Puts the entries below `end` in their new places, one run at a time from the top. No entry's home
    /// moves down, so none lands among those still to be moved.
    fn rebuild(&mut self, end: usize, least_worth: u8, watch: &mut Watch) -> Result<(), Reason> {
        let mut run = Vec::new();
        for index in (0..end).rev() {
            if index.is_multiple_of(BATCH) {
                watch.poll()?;
            }
            let entry = std::mem::take(&mut self.memory[index]);
            if entry.is_current(self.epoch) && entry.worth >= least_worth {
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
    use crate::pieces::Pieces;

    #[test]
    fn a_proof_serves_no_board_that_only_shares_its_hash() {
        let mut table = Table::new(1).unwrap();
        let key = Key { board: 42, outline: 7, hand: Pieces::NONE };
        table.store(&key, Fact::Proved(Proof { within: 1, needs: Pieces::NONE }), 1);
        assert!(matches!(table.probe(&key, 1, &Path::new()), Probe::Solved(_)));
        assert!(matches!(table.probe(&Key { outline: 8, ..key }, 1, &Path::new()), Probe::New(_)));
    }
}
