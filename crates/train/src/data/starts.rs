//! Growing opening lines by deeper play, for cheap games to start from.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use clap::Parser;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yomisuji_files::Writer;
use yomisuji_player::Starts;

use crate::error::{Error, Result, require};
use crate::files::try_lock;
use crate::player::Player;
use crate::progress::{Stage, StageProgress};
use crate::resume::{settle_setup, setup_of, setup_path};
use crate::workers::{self, Purpose};

const HEADER: &str = "# yomisuji-starts 1";
/// The file is saved after each thread has grown this many lines.
const LINES_PER_SAVE: usize = 8;

/// The settings of [`grow_starts`].
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[command(next_help_heading = "Growing starts")]
#[serde(default)]
#[non_exhaustive]
pub struct StartsSettings {
    /// The seed, which decides every line.
    #[arg(skip = 1u64)]
    pub seed: u64,
    /// How many lines to grow, including those already grown.
    #[arg(id = "lines", long = "count", value_name = "N", default_value_t = 1000)]
    pub count: u32,
    /// The approximate number of nodes that are searched for each ply.
    #[arg(id = "start_nodes", long = "start-nodes", value_name = "N", default_value_t = 10_000)]
    pub nodes: u64,
    /// The length of a line that stays level.
    #[arg(long = "start-plies", value_name = "N", default_value_t = 36)]
    pub plies: u32,
    /// A move may be chosen if it is within this many centipawns of the best.
    #[arg(long = "start-margin", value_name = "CP", default_value_t = 50)]
    pub margin: u16,
    /// How many lines are grown at once. The number does not change the lines.
    #[arg(skip = workers::all_cores())]
    pub threads: usize,
}

impl Default for StartsSettings {
    fn default() -> StartsSettings {
        StartsSettings::parse_from([""])
    }
}

impl StartsSettings {
    pub(crate) fn check(&self) -> Result<()> {
        require(self.count <= 1_000_000, "the number of starts must be at most 1,000,000")?;
        require(self.nodes > 0, "the number of nodes must be at least 1")?;
        require((1..=200).contains(&self.plies), "a start must have from 1 to 200 plies")?;
        workers::check_threads(self.threads)
    }

    /// All that decides a line, with the name of the network.
    pub(crate) fn setup(&self, network: &str) -> Value {
        setup_of(self, network, "count")
    }
}

/// Grows opening lines into a text file, one USI position a line, and counts them. Each side draws a
/// strategy, a static or a ranging rook with a castle, and follows it as far as the search finds that
/// nearly as good as its own choice. A second call grows only the lines that are missing.
///
/// # Errors
/// If a setting is out of range, or the file is not a file of starts, was begun with other settings, is in use, or cannot be written.
#[doc(alias = "genfens", alias = "book")]
pub fn grow_starts(
    player: &Player,
    file: &Path,
    settings: &StartsSettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<u32> {
    settings.check()?;
    require(settings.count > 0, "the number of starts must be at least 1")?;
    let _lock = try_lock(&file.with_added_extension("lock"))?;
    let mut lines = read_lines(file)?;
    settle_setup(&setup_path(file), &settings.setup(&player.name()), !lines.is_empty())?;
    let pool = workers::thread_pool(settings.threads)?;
    for numbers in
        Vec::from_iter(lines.len() as u32..settings.count).chunks(LINES_PER_SAVE * settings.threads)
    {
        let saved = lines.len();
        pool.install(|| lines.par_extend(numbers.par_iter().map(|&number| grow(player, settings, number))));
        let is_unchanged = |old: &Path| read_lines(old).is_ok_and(|old| old == lines[..saved]);
        let text = format!("{HEADER}\n{}\n", lines.join("\n"));
        Writer::default().file(file).replacing(is_unchanged).write(text.as_bytes())?;
        progress(Stage::Starts.at(lines.len() as u64, settings.count.into()));
    }
    Ok(lines.len() as u32)
}

/// The lines that have been grown into a file so far.
pub(crate) fn read_lines(file: &Path) -> Result<Vec<String>> {
    let text = match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        text => text.map_err(Error::io(file))?,
    };
    let mut lines =
        text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
    if lines.next().is_some_and(|first| first != HEADER) {
        return Err(Error::file(file, format!("it does not begin with `{HEADER}`, so it is left alone")));
    }
    Ok(lines.map(str::to_owned).collect())
}

fn grow(player: &Player, settings: &StartsSettings, number: u32) -> String {
    let &StartsSettings { seed, nodes, plies, margin, .. } = settings;
    let rng = workers::rng_for(Purpose::Starts, seed, number.into());
    let judge = yomisuji_player::Player::new(player.evaluation.clone());
    Starts::searched(judge, nodes, margin, rng).plies(plies..=plies).line().to_usi()
}
