//! Scoring old games again with a newer network.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use serde_json::json;
use yomisuji_board::Rules;
use yomisuji_files::Writer;

use crate::data::game::{MAX_ESTIMATE, ScoredGame};
use crate::data::searcher::Searcher;
use crate::data::selfplay::PlaySettings;
use crate::data::shard::{self, Shard};
use crate::error::{Error, Result};
use crate::player::Player;
use crate::progress::{Stage, StageProgress};
use crate::resume::settle_setup;
use crate::workers::Workers;

/// The settings of [`rescore`].
#[derive(Clone, Debug, Parser)]
#[non_exhaustive]
pub struct RescoreSettings {
    /// A search ends with the first iteration that passes this many nodes.
    #[arg(long, default_value_t = PlaySettings::default().nodes)]
    pub nodes: u64,
    /// The mate solver's nodes for each position, as a share of the search's.
    #[arg(long, value_name = "SHARE", default_value_t = PlaySettings::default().solver)]
    pub solver: f64,
    /// How many games are scored at once. The number does not change their scores.
    #[arg(long, default_value_t = PlaySettings::default().threads)]
    pub threads: usize,
}

impl Default for RescoreSettings {
    fn default() -> RescoreSettings {
        RescoreSettings::parse_from([""])
    }
}

/// Copies a shard, or a folder of them, into the folder `output` with new scores, and counts the games.
/// Moves, results and forced wins are kept. A second call scores only the games that are not there yet.
///
/// # Errors
/// If a setting is out of range, `output` is among the input or was begun with another network or other settings, or
/// a shard is damaged or cannot be written.
#[doc(alias = "relabel")]
pub fn rescore(
    player: &Player,
    input: &Path,
    output: &Path,
    settings: &RescoreSettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<u64> {
    let &RescoreSettings { nodes, solver, threads } = settings;
    let searchers = PlaySettings { nodes, solver, threads, ..PlaySettings::default() }.searchers(player)?;
    let shards = shard::find(input)?;
    fs::create_dir_all(output).map_err(Error::io(output))?;
    let real = |path: &Path| path.canonicalize().map_err(Error::io(path));
    let (from, to) = (real(input)?, real(output)?);
    if to.starts_with(&from) || from.starts_with(&to) {
        return Err(Error::file(output, "the output must lie apart from the input"));
    }
    let setup = json!({ "network": player.name(), "nodes": nodes, "solver": solver });
    settle_setup(&output.join("rescore.setup.json"), &setup, shard::find(output).is_ok())?;
    let total =
        shards.iter().map(|path| Ok(Shard::read(path)?.frames()?.len() as u64)).sum::<Result<u64>>()?;
    let mut done = 0;
    for path in &shards {
        done += rescore_shard(&searchers, path, &copy_in(output, input, path))?;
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

/// Adds the games that a shard's copy lacks, and counts them all.
pub(crate) fn rescore_shard(searchers: &Workers<Searcher>, from: &Path, to: &Path) -> Result<u64> {
    let shard = Shard::read(from)?;
    let (frames, games) = (shard.frames()?, shard.games()?);
    let copies = if to.exists() { Shard::read(to)?.games()? } else { Vec::new() };
    if copies.len() > games.len() || !copies.iter().zip(&games).all(|(copy, game)| copy.has_moves_of(game)) {
        return Err(Error::file(to, "it holds other games, so it is left alone"));
    }
    let scored = searchers.map(&games[copies.len()..], |searcher, game| score(searcher, game.clone()));
    let mut bytes = shard::HEADER.to_vec();
    bytes.extend(copies.iter().flat_map(shard::encode));
    for (frame, game) in frames[copies.len()..].iter().zip(scored) {
        bytes.extend(shard::encode(&game.map_err(|reason| frame.damaged(reason))?));
    }
    to.parent().map(fs::create_dir_all).transpose().map_err(Error::io(to))?;
    let is_shorter_copy = |old: &Path| fs::read(old).is_ok_and(|old| bytes.starts_with(&old));
    Writer::reading([from]).file(to).replacing(is_shorter_copy).write(&bytes)?;
    Ok(games.len() as u64)
}

/// Scores a game from its end backwards, so that each search finds in its table what became of the position.
fn score(searcher: &mut Searcher, mut game: ScoredGame) -> Result<ScoredGame, String> {
    searcher.clear();
    let mut position = game.replay(|_, _, _| {})?;
    let rules = Rules::default().for_game(&position);
    for ply in game.plies.iter_mut().rev() {
        if ply.mv.is_some() {
            position.unmake();
        }
        if let Some(score) = ply.score.as_mut().filter(|score| score.abs() <= MAX_ESTIMATE) {
            *score = searcher.score(&position, rules).1;
        }
    }
    Ok(game)
}
