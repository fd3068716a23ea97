//! Growing opening lines by deeper play, for cheap games to start from.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yomisuji_board::{Move, Position, Rules};
use yomisuji_files::Writer;
use yomisuji_search::Line;

use crate::data::searcher::Searcher;
use crate::data::strategy::Strategy;
use crate::error::{Error, Result, require};
use crate::files::lock_beside;
use crate::player::Player;
use crate::progress::{Stage, StageProgress};
use crate::resume::{settle_setup, setup_path};
use crate::workers::{self, Purpose, Workers};

const HEADER: &str = "# yomisuji-starts 1";
/// At each ply, so many of the search's own best moves are weighed against so many of the strategy's.
const OWN_MOVES: usize = 2;
const STRATEGY_MOVES: usize = 4;
/// A search undervalues a rook swing, whose point comes much later, so one may cost this many margins.
const SWING_MARGINS: i32 = 3;
/// A line ends once a side leads by this many centipawns.
const LOPSIDED: i32 = 600;
/// The file is saved after each thread has grown this many lines.
const LINES_PER_SAVE: usize = 8;

/// The settings of [`grow_starts`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StartsSettings {
    /// The seed, which decides every line.
    pub seed: u64,
    /// How many lines the file has, including those already grown.
    pub count: u32,
    /// The approximate number of nodes that are searched for each ply.
    pub nodes: u64,
    /// The length of a line that stays level.
    pub plies: u32,
    /// A move may be chosen if it is within this many centipawns of the best.
    pub margin: u16,
    /// How many lines are grown at once. The number does not change the lines.
    pub threads: usize,
}

impl Default for StartsSettings {
    fn default() -> StartsSettings {
        StartsSettings {
            seed: 1,
            count: 1000,
            nodes: 10_000,
            plies: 36,
            margin: 50,
            threads: workers::all_cores(),
        }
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
        let &StartsSettings { seed, nodes, plies, margin, count: _, threads: _ } = self;
        json!({ "network": network, "seed": seed, "nodes": nodes, "plies": plies, "margin": margin })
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
    let _lock = lock_beside(file)?;
    let mut lines = read_lines(file)?;
    settle_setup(&setup_path(file), &settings.setup(&player.name()), !lines.is_empty())?;
    // Each ply takes two searches.
    let searchers = Workers::new(settings.threads, || Searcher::new(player, settings.nodes.div_ceil(2)))?;
    for numbers in
        Vec::from_iter(lines.len() as u32..settings.count).chunks(LINES_PER_SAVE * settings.threads)
    {
        let saved = lines.len();
        lines.extend(searchers.map(numbers, |searcher, &number| {
            grow(searcher, settings, &mut workers::rng_for(Purpose::Starts, settings.seed, number.into()))
                .to_usi()
        }));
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

fn grow(searcher: &mut Searcher, settings: &StartsSettings, rng: &mut StdRng) -> Position {
    searcher.clear();
    let (strategies, mut position) = ([Strategy::choose(rng), Strategy::choose(rng)], Position::startpos());
    for _ in 0..settings.plies {
        let strategy = &strategies[position.side_to_move().index()];
        let Some(mv) = choose(searcher, &position, strategy, settings.margin.into(), rng) else { break };
        position.make(mv);
        if position.outcome(Rules::default()).is_some() {
            position.unmake();
            break;
        }
    }
    position
}

/// One of the near-equal moves, by the strategy's weights. There is none if the game is lopsided.
fn choose(
    searcher: &mut Searcher,
    position: &Position,
    strategy: &Strategy,
    margin: i32,
    rng: &mut StdRng,
) -> Option<Move> {
    let weight = |mv: Move| if strategy.allows(position, mv) { strategy.weight(position, mv) } else { 0 };
    let mut moves = position.legal_moves();
    moves.retain(|mv| strategy.allows(position, mv));
    let allowed = searcher.search(position, OWN_MOVES, &moves);
    let mut candidates: Vec<Move> = allowed.lines().iter().filter_map(head).collect();
    moves.retain(|mv| weight(mv) > 0 && !candidates.contains(&mv));
    for _ in 0..STRATEGY_MOVES {
        let Ok(&next) = moves.choose_weighted(rng, |&mv| weight(mv)) else { break };
        moves.retain(|mv| mv != next);
        candidates.push(next);
    }

    // One search of them all, so that their scores are of the same depth.
    let report = searcher.search(position, candidates.len(), &candidates);
    let best = report.lines()[0].score().centipawns().filter(|score| score.abs() < LOPSIDED)?;
    let near_equal = report.lines().iter().filter_map(|line| {
        let (mv, loss) = (head(line)?, best - line.score().centipawns()?);
        (loss <= if strategy.is_swing(position, mv) { SWING_MARGINS * margin } else { margin }).then_some(mv)
    });
    Vec::from_iter(near_equal).choose_weighted(rng, |&mv| 1 + weight(mv)).ok().copied()
}

fn head(line: &Line) -> Option<Move> {
    line.moves().first().copied()
}
