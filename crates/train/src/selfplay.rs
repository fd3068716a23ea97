//! Self-play into shards.

use std::fmt;
use std::path::Path;

use rand::RngExt;

use crate::error::{Result, require};
use crate::files::lock;
use crate::game::Game;
use crate::opening::Opening;
use crate::player::{Player, Searcher};
use crate::progress::{Progress, Stage};
use crate::referee::Referee;
use crate::shard::{self, Writer};
use crate::workers::{self, Purpose};

const GAMES_PER_SHARD: u32 = 2000;
/// The share of ordinary games that are played out however lopsided they are.
const PLAYED_OUT: f64 = 0.3;

/// The settings of [`play`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlaySettings {
    /// Decides every game. Runs whose shards are to be combined need different seeds.
    pub seed: u64,
    /// How many games the run has, with those already played.
    pub games: u32,
    /// A search ends with the first iteration that passes this many nodes.
    pub nodes: u64,
    /// The chance that a move is random.
    pub random_moves: f64,
    /// How many games are played at once. It does not change them.
    pub threads: usize,
}

impl Default for PlaySettings {
    fn default() -> PlaySettings {
        PlaySettings { seed: 1, games: 20_000, nodes: 500, random_moves: 0.03, threads: workers::all_cores() }
    }
}

impl PlaySettings {
    pub(crate) fn check(&self) -> Result<()> {
        require(self.games > 0, "the number of games must be at least 1")?;
        require(self.nodes > 0, "the number of nodes must be at least 1")?;
        require(
            (0.0..=0.5).contains(&self.random_moves),
            "the chance of a random move must be from 0 to 0.5",
        )?;
        workers::check_threads(self.threads)
    }
}

/// What a run of self-play holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayReport {
    /// The games.
    pub games: u64,
    /// The positions with a score.
    pub positions: u64,
    /// The games that nobody won.
    pub draws: u64,
}

impl PlayReport {
    fn count(&mut self, game: &Game) {
        self.games += 1;
        self.positions += game.plies.iter().filter(|ply| ply.score.is_some()).count() as u64;
        self.draws += u64::from(game.winner.is_none());
    }
}

impl fmt::Display for PlayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, {} drawn, {} positions", self.games, self.draws, self.positions)
    }
}

/// Plays games into shards in `folder`. Each game is written as it ends, and a second call with the same
/// seed plays only the games that are missing.
///
/// # Errors
/// If a setting is out of range, a shard is damaged or cannot be written, or another process is playing
/// this seed into this folder.
pub fn play(
    player: &Player,
    folder: &Path,
    settings: &PlaySettings,
    mut progress: impl FnMut(Progress),
) -> Result<PlayReport> {
    settings.check()?;
    let _lock = lock(folder, &format!("{}.lock", settings.seed))?;
    let mut searchers =
        (0..settings.threads).map(|_| player.searcher(settings.nodes)).collect::<Result<Vec<_>>>()?;
    let mut report = PlayReport::default();
    for (index, first) in (0..settings.games).step_by(GAMES_PER_SHARD as usize).enumerate() {
        let path = folder.join(format!("{}-{index:05}.{}", settings.seed, shard::EXTENSION));
        let (mut writer, played) = Writer::open(&path)?;
        played.iter().for_each(|game| report.count(game));
        let mut missing: Vec<u32> = (first..settings.games).take(GAMES_PER_SHARD as usize).collect();
        missing.retain(|&number| played.iter().all(|game| game.number != number));
        workers::share(
            &mut searchers,
            &missing,
            |searcher, number| play_game(searcher, number, settings),
            |game| {
                writer.append(&game)?;
                report.count(&game);
                progress(Progress { stage: Stage::Play, done: report.games, total: settings.games.into() });
                Ok(())
            },
        )?;
    }
    Ok(report)
}

fn play_game(searcher: &mut Searcher, number: u32, settings: &PlaySettings) -> Game {
    let mut rng = workers::rng_for(Purpose::SelfPlay, settings.seed, number.into());
    let opening = Opening::choose(&mut rng);
    // Handicaps are lopsided from the start, and an entered king has yet to learn how to finish.
    let adjudicates = matches!(opening, Opening::Random | Opening::Castled) && !rng.random_bool(PLAYED_OUT);
    let referee = Referee { random_moves: settings.random_moves, adjudicates };
    Game { number, ..referee.play(opening.position(&mut rng), &mut [searcher], &mut rng) }
}
