//! Shuffled samples from any amount of shards, in bounded memory.

use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use yomisuji_board::Position;

use crate::data::packed;
use crate::data::shard::{Frame, Shard};
use crate::error::{Error, Result};
use crate::model::sample::Sample;
use crate::model::target::{Blend, is_quiet};

/// Games are sorted into this many buckets by their checksums, so equal games always share a bucket.
const BUCKETS: u32 = 32;
/// The bucket that is never trained on.
const HELD_OUT: u32 = 0;
/// How many samples are shuffled together: 190 MB.
const SHUFFLE_BUFFER: usize = 1 << 19;
const MAX_VALIDATION: usize = 100_000;

fn bucket_of(frame: &Frame) -> u32 {
    frame.checksum % BUCKETS
}

pub(crate) fn is_held_out(frame: &Frame) -> bool {
    bucket_of(frame) == HELD_OUT
}

pub(crate) fn none_held_out() -> Error {
    Error::Training(format!("too few games: one in {BUCKETS} is held out, and here none is"))
}

/// The shards of several sources, oldest source first.
pub(crate) struct Dataset {
    /// Each with the share of its games that one epoch takes.
    shards: Vec<(PathBuf, f64)>,
    blend: Blend,
}

impl Dataset {
    /// The shards of each source, and its share.
    pub fn new(sources: Vec<Vec<PathBuf>>, shares: &[f64], blend: Blend) -> Dataset {
        let sources = sources.into_iter().zip(shares);
        let shards = sources.flat_map(|(shards, &share)| shards.into_iter().map(move |path| (path, share)));
        Dataset { shards: shards.collect(), blend }
    }

    /// The same games, with other targets.
    pub fn with_blend(&self, blend: Blend) -> Dataset {
        Dataset { shards: self.shards.clone(), blend }
    }

    /// The positions that one epoch reads, on average.
    pub fn epoch(&self) -> Result<f64> {
        let plies = |path| Ok(Shard::read(path)?.frames()?.iter().map(Frame::plies).sum::<usize>() as f64);
        self.shards.iter().map(|(path, share)| plies(path).map(|plies: f64| plies * share)).sum()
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
            return Err(none_held_out());
        }
        Ok((samples, positions))
    }

    /// Shows the quiet positions of one bucket of a shard, with their targets.
    fn visit(&self, path: &Path, bucket: u32, mut visit: impl FnMut(&Position, f32)) -> Result<()> {
        let in_bucket = |frame: &&Frame| bucket_of(frame) == bucket;
        for frame in Shard::read(path)?.frames()?.iter().filter(in_bucket) {
            let game = frame.game()?;
            let targets = self.blend.targets(&game, packed::side_to_move(game.start));
            game.replay(|index, position, ply| {
                if is_quiet(position, ply) {
                    visit(position, targets[index]);
                }
            })
            .map_err(|reason| frame.damaged(reason))?;
        }
        Ok(())
    }

    pub fn stream(&self, rng: StdRng) -> Stream<'_> {
        Stream { dataset: self, rng, unread: Vec::new(), buffer: Vec::new() }
    }
}

/// Training samples without end.
pub(crate) struct Stream<'a> {
    dataset: &'a Dataset,
    rng: StdRng,
    /// What this epoch has yet to read: a bucket of a shard each.
    unread: Vec<(&'a Path, u32)>,
    buffer: Vec<Sample>,
}

impl Stream<'_> {
    /// Replaces `batch` with the next `count` samples.
    pub fn draw(&mut self, count: usize, batch: &mut Vec<Sample>) -> Result<()> {
        self.fill(count)?;
        batch.clear();
        batch
            .extend((0..count).map(|_| self.buffer.swap_remove(self.rng.random_range(0..self.buffer.len()))));
        Ok(())
    }

    fn fill(&mut self, count: usize) -> Result<()> {
        let mut size_at_last_epoch = None;
        while self.buffer.len() < SHUFFLE_BUFFER.max(count) {
            if let Some((path, bucket)) = self.unread.pop() {
                let mirrored = self.rng.random();
                let buffer = &mut self.buffer;
                self.dataset.visit(path, bucket, |position, target| {
                    buffer.push(Sample::new(position, target, mirrored))
                })?;
            } else if self.buffer.len() >= count && size_at_last_epoch.is_some() {
                // All the data fits in the buffer, and more copies would not mix it better.
                break;
            } else if size_at_last_epoch.replace(self.buffer.len()) == Some(self.buffer.len()) {
                return Err(Error::Training("the data has no quiet position to train on".into()));
            } else {
                self.start_epoch();
            }
        }
        Ok(())
    }

    fn start_epoch(&mut self) {
        for (path, share) in &self.dataset.shards {
            let buckets = (0..BUCKETS).filter(|&bucket| bucket != HELD_OUT && self.rng.random_bool(*share));
            self.unread.extend(buckets.map(|bucket| (path.as_path(), bucket)));
        }
        self.unread.shuffle(&mut self.rng);
    }
}
