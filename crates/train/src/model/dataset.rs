//! Shuffled samples from any amount of shards, in bounded memory.
//!
//! An epoch reads each shard once, in random order. A game is some fifty times as small as its samples, so the games
//! of many shards are mixed in one buffer, and the samples of games drawn from that are mixed in another.

use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use yomisuji_board::Position;

use crate::data::game::ScoredGame;
use crate::data::shard::{Frame, Shard};
use crate::error::{Error, Result};
use crate::model::sample::Sample;
use crate::model::settings::FitSettings;
use crate::model::target::{is_quiet, targets};

/// One game in so many is held out. Its checksum decides, so equal games are always on the same side.
const HELD_OUT_ONE_IN: u32 = 32;
/// How many plies of games are shuffled together: 128 MB, or some 60 shards of self-play.
const GAME_BUFFER: usize = 1 << 24;
/// What a game takes in that buffer besides its moves, in plies.
const GAME_OVERHEAD: usize = 16;
/// How many samples are shuffled together: 190 MB, or some 5,000 games.
const SAMPLE_BUFFER: usize = 1 << 19;
const MAX_VALIDATION: usize = 100_000;

pub(crate) fn is_held_out(frame: &Frame) -> bool {
    frame.checksum.is_multiple_of(HELD_OUT_ONE_IN)
}

pub(crate) fn none_held_out() -> Error {
    Error::Training(format!("too few games: one in {HELD_OUT_ONE_IN} is held out, and here none is"))
}

/// The shards of several sources, oldest source first.
pub(crate) struct Dataset {
    /// Each shard, with the share of its games that one epoch takes.
    shards: Vec<(PathBuf, f64)>,
}

impl Dataset {
    /// The shards of each source, and its share.
    pub fn new(sources: Vec<Vec<PathBuf>>, shares: &[f64]) -> Dataset {
        let sources = sources.into_iter().zip(shares);
        let shards = sources.flat_map(|(shards, &share)| shards.into_iter().map(move |path| (path, share)));
        Dataset { shards: shards.collect() }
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
    pub fn held_out(&self, settings: &FitSettings) -> Result<(Vec<Sample>, Vec<Position>)> {
        const POSITIONS: usize = 2000;
        const STRIDE: usize = 10;
        let (mut samples, mut positions) = (Vec::new(), Vec::new());
        for (path, _) in self.shards.iter().rev() {
            let mut add = |position: &Position, target| {
                if samples.len().is_multiple_of(STRIDE) && positions.len() < POSITIONS {
                    positions.push(position.clone());
                }
                samples.push(Sample::new(position, target, false));
            };
            for frame in Shard::read(path)?.frames()?.iter().filter(|frame| is_held_out(frame)) {
                visit(path, &frame.game()?, settings, &mut add)?;
            }
            if samples.len() >= MAX_VALIDATION {
                break;
            }
        }
        if samples.is_empty() {
            return Err(none_held_out());
        }
        Ok((samples, positions))
    }

    pub fn stream<'a>(&'a self, settings: &'a FitSettings, rng: StdRng) -> Stream<'a> {
        Stream {
            dataset: self,
            settings,
            rng,
            limits: (GAME_BUFFER, SAMPLE_BUFFER),
            unread: Vec::new(),
            games: Vec::new(),
            plies: 0,
            samples: Vec::new(),
        }
    }
}

/// Shows the quiet positions of a game of the shard at `path`, with their targets.
fn visit(
    path: &Path,
    game: &ScoredGame,
    settings: &FitSettings,
    mut show: impl FnMut(&Position, f32),
) -> Result<()> {
    let targets = targets(game, settings);
    let replayed = game.replay(|index, position, ply| {
        if is_quiet(position, ply) {
            show(position, targets[index]);
        }
    });
    replayed
        .map(drop)
        .map_err(|reason| Error::file(path, format!("game {} is damaged: {reason}", game.number)))
}

/// Training samples without end, one epoch after another.
pub(crate) struct Stream<'a> {
    dataset: &'a Dataset,
    settings: &'a FitSettings,
    rng: StdRng,
    /// The sizes to which `plies` and `samples` are filled.
    limits: (usize, usize),
    /// The shards that this epoch has yet to read.
    unread: Vec<&'a (PathBuf, f64)>,
    games: Vec<(&'a Path, ScoredGame)>,
    /// The size of `games`.
    plies: usize,
    samples: Vec<Sample>,
}

impl Stream<'_> {
    /// Replaces `batch` with the next `count` samples.
    pub fn draw(&mut self, count: usize, batch: &mut Vec<Sample>) -> Result<()> {
        batch.clear();
        for _ in 0..count {
            self.fill_samples()?;
            if self.samples.is_empty() {
                self.start_epoch()?;
            }
            batch.push(self.samples.swap_remove(self.rng.random_range(0..self.samples.len())));
        }
        Ok(())
    }

    fn start_epoch(&mut self) -> Result<()> {
        self.unread.extend(self.dataset.shards.iter().filter(|(_, share)| *share > 0.0));
        self.unread.shuffle(&mut self.rng);
        self.fill_samples()?;
        if self.samples.is_empty() {
            return Err(Error::Training("the data has no quiet position to train on".into()));
        }
        Ok(())
    }

    fn fill_samples(&mut self) -> Result<()> {
        while self.samples.len() < self.limits.1 {
            self.fill_games()?;
            if self.games.is_empty() {
                break;
            }
            let (path, game) = self.games.swap_remove(self.rng.random_range(0..self.games.len()));
            self.plies -= game.plies.len() + GAME_OVERHEAD;
            let mirrored = self.rng.random();
            let add =
                |position: &Position, target| self.samples.push(Sample::new(position, target, mirrored));
            visit(path, &game, self.settings, add)?;
        }
        Ok(())
    }

    fn fill_games(&mut self) -> Result<()> {
        while self.plies < self.limits.0
            && let Some((path, share)) = self.unread.pop()
        {
            for frame in Shard::read(path)?.frames()? {
                if !is_held_out(&frame) && self.rng.random_bool(*share) {
                    self.games.push((path, frame.game()?));
                    self.plies += frame.plies() + GAME_OVERHEAD;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::fs;

    use rand::SeedableRng;

    use super::*;
    use crate::data::game::ScoredMove;
    use crate::data::shard::{self, READS};

    const SHARDS: usize = 40;
    const GAMES: usize = 31;

    /// Shards of games of one position each, none held out. The scores count up, so a target tells its game.
    fn dataset(folder: &Path) -> Dataset {
        let encode = |score: usize| {
            let plies = vec![ScoredMove { mv: None, score: Some(score as i16) }];
            let game = |number| ScoredGame::unfinished(number, &Position::startpos(), None, plies.clone());
            let is_kept =
                |game: &ScoredGame| !crc32fast::hash(&game.to_bytes()).is_multiple_of(HELD_OUT_ONE_IN);
            shard::encode(&(0..).map(game).find(is_kept).unwrap())
        };
        let paths = (0..SHARDS).map(|index| {
            let path = folder.join(index.to_string());
            let games = (index * GAMES..).take(GAMES).flat_map(encode);
            fs::write(&path, Vec::from_iter(shard::HEADER.iter().copied().chain(games))).unwrap();
            path
        });
        Dataset::new(vec![paths.collect()], &[1.0])
    }

    #[test]
    fn an_epoch_reads_each_shard_once_and_mixes_them_in_bounded_memory() {
        let folder = tempfile::tempdir().unwrap();
        let dataset = dataset(folder.path());
        let shard_size = GAMES * (1 + GAME_OVERHEAD);
        let settings = FitSettings { lambda: 0.0, ..FitSettings::default() };
        let mut stream = dataset.stream(&settings, StdRng::seed_from_u64(1));
        stream.limits = (10 * shard_size, 20);
        let score = |sample: &Sample| (600.0 * (sample.target / (1.0 - sample.target)).ln()).round() as usize;
        let mut batch = Vec::new();
        for epoch in 1..=3 {
            let mut seen = HashSet::new();
            for _ in 0..SHARDS {
                stream.draw(GAMES, &mut batch).unwrap();
                seen.extend(batch.iter().map(score));
                let shards: HashSet<_> = batch.iter().map(|sample| score(sample) / GAMES).collect();
                assert!(shards.len() >= 7, "a batch of only {} shards", shards.len());
                assert!(stream.plies < 11 * shard_size && stream.samples.len() <= 20);
            }
            assert_eq!((seen.len(), READS.get()), (SHARDS * GAMES, epoch * SHARDS));
        }
    }
}
