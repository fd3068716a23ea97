//! Self-play, which writes its games to shards.

use std::fmt;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Parser;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yomisuji_arena::{Action, Answer, Contestant, Limit, Turn, self_play};
use yomisuji_board::{Move, Position};

use crate::data::game::{MAX_ESTIMATE, ScoredGame};
use crate::data::opening::Opening;
use crate::data::pool::{self, Pool};
use crate::data::searcher::{self, Searcher};
use crate::data::shard;
use crate::error::{Error, Result, require};
use crate::files::try_lock;
use crate::player::Player;
use crate::progress::{Stage, StageProgress};
use crate::resume::{read_setup, settle_setup, setup_of};
use crate::workers::{self, Purpose, Workers};

const GAMES_PER_SHARD: u32 = 2000;
/// A game that lasts this long after its opening is a draw.
const DRAWN_AFTER: u32 = 320;

/// The settings of [`play`].
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[command(next_help_heading = "Self-play")]
#[serde(default = "PlaySettings::first_defaults")]
#[non_exhaustive]
pub struct PlaySettings {
    /// The seed, which decides every game. Runs whose shards are to be combined need different seeds.
    #[arg(skip = 1u64)]
    pub seed: u64,
    /// How many games the run has, including those already played.
    #[arg(long, default_value_t = 20_000)]
    pub games: u32,
    /// A search ends with the first iteration that passes this many nodes.
    #[arg(long, default_value_t = 500)]
    pub nodes: u64,
    /// The chance that a move is random.
    #[arg(long, default_value_t = 0.02)]
    pub random_moves: f64,
    /// How many games are played at once. The number does not change the games.
    #[arg(skip = workers::all_cores())]
    pub threads: usize,
    /// Files of opening lines to start games from, or folders of them.
    #[arg(long, value_name = "PATH")]
    pub starts: Vec<PathBuf>,
    /// The share of ordinary games that begin from the starts, if there are any, and not from random moves.
    #[arg(long, value_name = "SHARE", default_value_t = 0.8)]
    pub start_share: f64,
    /// The mate solver's nodes for each position, as a share of the search's. A mate that it proves ends the game.
    #[arg(long, value_name = "SHARE", default_value_t = 0.25)]
    pub solver: f64,
    /// A game ends once the scores have favoured one side by this much for four plies. 600 is one unit of
    /// log-odds.
    #[arg(long, value_name = "SCORE", default_value_t = 1550)]
    pub decisive_score: u16,
    /// The share of ordinary games that are played out however lopsided they are.
    #[arg(long, value_name = "SHARE", default_value_t = 0.15)]
    pub played_out: f64,
}

impl Default for PlaySettings {
    fn default() -> PlaySettings {
        PlaySettings::parse_from([""])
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
        let are_shares = [self.start_share, self.played_out].iter().all(|share| (0.0..=1.0).contains(share));
        require(are_shares, "the shares of games from starts and played out must be from 0 to 1")?;
        require((0.0..=100.0).contains(&self.solver), "the solver's share must be from 0 to 100")?;
        let is_estimate = (1..=MAX_ESTIMATE as u16).contains(&self.decisive_score);
        require(is_estimate, "the decisive score must be from 1 to 30,000")?;
        workers::check_threads(self.threads)
    }

    /// Every setting that decides a game, with the names of the network and of the pool of starts.
    pub(crate) fn setup(&self, network: &str, starts: &str) -> Value {
        let mut setup = setup_of(self, network, "games");
        setup["starts"] = starts.into();
        setup
    }

    /// Checks the settings, and gives a searcher for each thread.
    pub(crate) fn searchers(&self, player: &Player) -> Result<Workers<Searcher>> {
        self.check()?;
        Workers::new(self.threads, || Searcher::new(player, self.nodes, self.solver))
    }
}

/// What a run of self-play holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayReport {
    /// The number of games.
    pub games: u64,
    /// The number of positions that have a score.
    pub positions: u64,
    /// The number of drawn games.
    pub draws: u64,
}

impl PlayReport {
    pub(crate) fn count(&mut self, game: &ScoredGame) {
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
/// If a setting is out of range, a shard is damaged or cannot be written, another process is playing
/// this seed into this folder, or the seed was begun here with another network, other starts or other settings.
#[doc(alias = "datagen", alias = "gensfen", alias = "selfplay")]
pub fn play(
    player: &Player,
    folder: &Path,
    settings: &PlaySettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<PlayReport> {
    let searchers = settings.searchers(player)?;
    let pool = Pool::read(&settings.starts)?;
    let _lock = try_lock(&folder.join(format!("{}.lock", settings.seed)))?;
    let has_begun = shards(folder, settings.seed, settings.games).any(|(path, _)| path.exists());
    let setup_path = folder.join(format!("{}.setup.json", settings.seed));
    let stored = stored_settings(&setup_path).filter(|_| has_begun);
    let settings = &stored.map_or_else(|| settings.clone(), |stored| settings.resuming(&stored));
    settle_setup(&setup_path, &settings.setup(&player.name(), &pool::name_of(pool.as_ref())), has_begun)?;
    let mut report = PlayReport::default();
    for (path, numbers) in shards(folder, settings.seed, settings.games) {
        let (mut file, played) = shard::open_to_append(&path)?;
        played.iter().for_each(|game| report.count(game));
        let missing =
            Vec::from_iter(numbers.filter(|&number| played.iter().all(|game| game.number != number)));
        searchers.for_each(
            &missing,
            |searcher, &number| play_game(searcher, number, pool.as_ref(), settings),
            |game| {
                let game = game?;
                file.write_all(&shard::encode(&game)).map_err(Error::io(&path))?;
                report.count(&game);
                progress(Stage::Play.at(report.games, settings.games.into()));
                Ok(())
            },
        )?;
    }
    Ok(report)
}

/// The settings in a run's setup, if it has a sound one. The setup names its starts, and does not say where they are.
fn stored_settings(path: &Path) -> Option<PlaySettings> {
    let mut setup = read_setup(path).ok()?;
    setup.as_object_mut()?.remove("starts");
    serde_json::from_value(setup).ok()
}

/// Each shard of a run, with the numbers of its games.
pub(crate) fn shards(folder: &Path, seed: u64, games: u32) -> impl Iterator<Item = (PathBuf, Range<u32>)> {
    (0..games).step_by(GAMES_PER_SHARD as usize).enumerate().map(move |(index, first)| {
        let path = folder.join(format!("{seed}-{index:05}.{}", shard::EXTENSION));
        (path, first..games.min(first.saturating_add(GAMES_PER_SHARD)))
    })
}

fn play_game(
    searcher: &mut Searcher,
    number: u32,
    pool: Option<&Pool>,
    settings: &PlaySettings,
) -> Result<ScoredGame> {
    let mut rng = workers::rng_for(Purpose::SelfPlay, settings.seed, number.into());
    let kind = Opening::choose(&mut rng);
    // Handicaps are lopsided from the start, and an entered king has yet to learn how to finish.
    let is_ordinary = matches!(kind, Opening::Random | Opening::Castled);
    let decisive_score =
        (is_ordinary && !rng.random_bool(settings.played_out)).then_some(settings.decisive_score);
    let opening = match pool.filter(|_| is_ordinary && rng.random_bool(settings.start_share)) {
        Some(pool) => pool.draw(&mut rng),
        None => kind.position(&mut rng),
    };
    let conditions = searcher::conditions(opening.move_number() + DRAWN_AFTER - 1, decisive_score);
    let limit = Limit::Nodes(settings.nodes.try_into().unwrap_or(u32::MAX));
    searcher.clear();
    let mut explorer = Explorer { searcher, random_moves: settings.random_moves, rng };
    Ok(ScoredGame::new(number, &opening, &self_play(&mut explorer, limit, &opening, conditions)?))
}

/// A searcher that now and then moves at random, with no score.
struct Explorer<'a> {
    searcher: &'a mut Searcher,
    random_moves: f64,
    rng: StdRng,
}

impl Contestant for Explorer<'_> {
    fn think(&mut self, turn: &Turn) -> Answer {
        let position = turn.position();
        if !position.in_check()
            && !position.can_declare(turn.rules().entering_king)
            && self.rng.random_bool(self.random_moves)
            && let Some(mv) = random_move(position, &mut self.rng)
        {
            return Answer::new(Action::Move(mv));
        }
        self.searcher.think(turn)
    }
}

/// A move that does not give a piece away. A search meets such aimless moves all the time, and a
/// network that had seen only good ones could not tell that they are bad.
fn random_move(position: &Position, rng: &mut StdRng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|mv| position.see_ge(mv, 0));
    moves.choose(rng).copied()
}
