//! Shuffled samples from any amount of shards, in bounded memory.

use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use yomisuji_board::Position;

use crate::error::{Error, Result};
use crate::packed;
use crate::sample::Sample;
use crate::shard::{self, Record, Shard};
use crate::target::{Blend, is_quiet};

/// Games are dealt into this many hands by their checksums, so equal games always share a hand.
const HANDS: u32 = 32;
/// The hand that is never trained on.
const HELD_OUT: u32 = 0;
/// How many samples are shuffled together: 88 MB.
const POOL: usize = 1 << 19;
const MAX_VALIDATION: usize = 100_000;

/// The shards of several sources, oldest source first.
pub(crate) struct Dataset {
    /// Each with the share of its games that one pass over the data takes.
    shards: Vec<(PathBuf, f64)>,
    blend: Blend,
}

impl Dataset {
    /// Each source counts `recency` times as much as the one after it.
    pub fn open(sources: &[PathBuf], recency: f64, blend: Blend) -> Result<Dataset> {
        let mut shards = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            let share = recency.powi((sources.len() - 1 - index) as i32);
            shards.extend(shard::find(source)?.into_iter().map(|path| (path, share)));
        }
        Ok(Dataset { shards, blend })
    }

    /// A checksum of the shards' names and lengths, to tell whether a checkpoint is of this data.
    pub fn fingerprint(&self) -> Result<u32> {
        let mut hasher = crc32fast::Hasher::new();
        for (path, _) in &self.shards {
            hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
            hasher.update(&path.metadata().map_err(Error::io(path))?.len().to_le_bytes());
        }
        Ok(hasher.finalize())
    }

    /// Samples of the newest held-out games, and a few of their positions.
    pub fn held_out(&self) -> Result<(Vec<Sample>, Vec<Position>)> {
        const POSITIONS: usize = 2000;
        const STRIDE: usize = 10;
        let (mut samples, mut positions) = (Vec::new(), Vec::new());
        for (path, _) in self.shards.iter().rev() {
            self.visit(path, HELD_OUT, |position, target| {
                if samples.len().is_multiple_of(STRIDE) && positions.len() < POSITIONS {
                    positions.push(position.clone());
                }
                samples.push(Sample::new(position, target, false));
            })?;
            if samples.len() >= MAX_VALIDATION {
                break;
            }
        }
        if samples.is_empty() {
            return Err(Error::Training("too few games: one in 32 is held out, and here none is".into()));
        }
        Ok((samples, positions))
    }

    /// Shows the quiet positions of one hand of a shard, with their targets.
    fn visit(&self, path: &Path, hand: u32, mut visit: impl FnMut(&Position, f32)) -> Result<()> {
        let in_hand = |record: &&Record| record.checksum % HANDS == hand;
        for record in Shard::read(path)?.records()?.iter().filter(in_hand) {
            let game = record.game()?;
            let targets = self.blend.targets(&game, packed::side_to_move(game.start));
            game.replay(|index, position, ply| {
                if is_quiet(position, ply) {
                    visit(position, targets[index]);
                }
            })
            .map_err(|reason| record.damaged(reason))?;
        }
        Ok(())
    }

    pub fn stream(&self, rng: StdRng) -> Stream<'_> {
        Stream { dataset: self, rng, deck: Vec::new(), pool: Vec::new() }
    }
}

/// Training samples without end.
pub(crate) struct Stream<'a> {
    dataset: &'a Dataset,
    rng: StdRng,
    /// What this pass over the data has yet to read: a hand of a shard each.
    deck: Vec<(&'a Path, u32)>,
    pool: Vec<Sample>,
}

impl Stream<'_> {
    /// Replaces `batch` with the next `count` samples.
    pub fn draw(&mut self, count: usize, batch: &mut Vec<Sample>) -> Result<()> {
        self.fill(count)?;
        batch.clear();
        batch.extend((0..count).map(|_| self.pool.swap_remove(self.rng.random_range(0..self.pool.len()))));
        Ok(())
    }

    fn fill(&mut self, count: usize) -> Result<()> {
        let mut size_at_last_deal = None;
        while self.pool.len() < POOL.max(count) {
            if let Some((path, hand)) = self.deck.pop() {
                let mirrored = self.rng.random();
                let pool = &mut self.pool;
                self.dataset.visit(path, hand, |position, target| {
                    pool.push(Sample::new(position, target, mirrored))
                })?;
            } else if self.pool.len() >= count && size_at_last_deal.is_some() {
                // All the data fits in the pool, and more copies would not mix it better.
                break;
            } else if size_at_last_deal.replace(self.pool.len()) == Some(self.pool.len()) {
                return Err(Error::Training("the data has no quiet position to train on".into()));
            } else {
                self.deal();
            }
        }
        Ok(())
    }

    fn deal(&mut self) {
        for (path, share) in &self.dataset.shards {
            let hands = (0..HANDS).filter(|&hand| hand != HELD_OUT && self.rng.random_bool(*share));
            self.deck.extend(hands.map(|hand| (path.as_path(), hand)));
        }
        self.deck.shuffle(&mut self.rng);
    }
}
