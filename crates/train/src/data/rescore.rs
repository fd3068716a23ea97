//! Scoring old games again with a newer network.

use std::fs;
use std::path::{Path, PathBuf};

use crate::data::game::{MAX_ESTIMATE, ScoredGame};
use crate::data::searcher::Searcher;
use crate::data::selfplay::PlaySettings;
use crate::data::shard::{self, Shard};
use crate::error::{Error, Result};
use crate::files::write_atomically;
use crate::player::Player;
use crate::progress::{Progress, Stage};
use crate::workers;

/// The settings of [`rescore`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RescoreSettings {
    /// A search ends with the first iteration that passes this many nodes.
    pub nodes: u64,
    /// The mate solver's nodes for each position, as a share of `nodes`.
    pub solver: f64,
    /// How many games are scored at once. It does not change their scores.
    pub threads: usize,
}

impl Default for RescoreSettings {
    fn default() -> RescoreSettings {
        let PlaySettings { nodes, solver, threads, .. } = PlaySettings::default();
        RescoreSettings { nodes, solver, threads }
    }
}

/// Copies a shard, or a folder of them, into the folder `output` with new scores, and counts the games.
/// Moves, results and forced wins stay. A second call scores only the shards that are not there yet.
///
/// # Errors
/// If a setting is out of range, `output` is among the input, or a shard is damaged or cannot be written.
#[doc(alias = "relabel")]
pub fn rescore(
    player: &Player,
    input: &Path,
    output: &Path,
    settings: &RescoreSettings,
    mut progress: impl FnMut(Progress),
) -> Result<u64> {
    let mut scorer = Scorer::new(player, settings)?;
    let shards = shard::find(input)?;
    fs::create_dir_all(output).map_err(Error::io(output))?;
    let real = |path: &Path| path.canonicalize().map_err(Error::io(path));
    let (from, to) = (real(input)?, real(output)?);
    if to.starts_with(&from) || from.starts_with(&to) {
        return Err(Error::file(output, "the output must lie apart from the input"));
    }
    let total =
        shards.iter().map(|path| Ok(Shard::read(path)?.frames()?.len() as u64)).sum::<Result<u64>>()?;
    let mut done = 0;
    for path in &shards {
        done += scorer.rescore(path, &copy_in(output, input, path))?;
        progress(Stage::Rescore.at(done, total));
    }
    Ok(done)
}

/// Where in `output` the copy of a shard of `input` goes.
pub(crate) fn copy_in(output: &Path, input: &Path, shard: &Path) -> PathBuf {
    let within = shard.strip_prefix(input).ok().filter(|within| !within.as_os_str().is_empty());
    output
        .join(within.map_or(shard.file_name().unwrap_or_default(), Path::as_os_str))
        .with_extension(shard::EXTENSION)
}

pub(crate) struct Scorer(Vec<Searcher>);

impl Scorer {
    pub fn new(
        player: &Player,
        &RescoreSettings { nodes, solver, threads }: &RescoreSettings,
    ) -> Result<Scorer> {
        PlaySettings { nodes, solver, threads, ..PlaySettings::default() }.searchers(player).map(Scorer)
    }

    /// Writes a shard's copy unless that is there with all its games, and counts them.
    pub fn rescore(&mut self, from: &Path, to: &Path) -> Result<u64> {
        let shard = Shard::read(from)?;
        let frames = shard.frames()?;
        let games = frames.iter().map(|frame| frame.game()).collect::<Result<Vec<_>>>()?;
        if to.exists() {
            let copies = Shard::read(to)?.games()?;
            if copies.len() > games.len()
                || !copies.iter().zip(&games).all(|(copy, game)| copy.has_moves_of(game))
            {
                return Err(Error::file(to, "it holds other games, so it is left alone"));
            } else if copies.len() == games.len() {
                return Ok(games.len() as u64);
            }
        }
        let indices = Vec::from_iter(0..games.len() as u32);
        let scored = workers::map(&mut self.0, &indices, |searcher, index| {
            score(searcher, games[index as usize].clone())
        });
        let mut bytes = shard::HEADER.to_vec();
        for (frame, game) in frames.iter().zip(scored) {
            bytes.extend(shard::encode(&game.map_err(|reason| frame.damaged(reason))?));
        }
        to.parent().map(fs::create_dir_all).transpose().map_err(Error::io(to))?;
        write_atomically(to, &bytes).map(|()| games.len() as u64)
    }
}

/// From the end backwards, so that each search finds in its table what became of the position.
fn score(searcher: &mut Searcher, mut game: ScoredGame) -> Result<ScoredGame, String> {
    searcher.clear();
    let mut position = game.replay(|_, _, _| {})?;
    for ply in game.plies.iter_mut().rev() {
        if ply.mv.is_some() {
            position.unmake();
        }
        if let Some(score) = ply.score.as_mut().filter(|score| score.abs() <= MAX_ESTIMATE) {
            *score = searcher.score(&position).1;
        }
    }
    Ok(game)
}
