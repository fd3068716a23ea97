//! A node-limited match between two evaluations, within this process.

use std::path::PathBuf;

use clap::Parser;
use serde::{Deserialize, Serialize};
use yomisuji_arena::{Entrant, Limit, MatchSettings, Openings, Pentanomial, play_match};
use yomisuji_eval::Evaluation;

use crate::data::opening::Opening;
use crate::data::pool::{self, Pool};
use crate::data::searcher::{self, Searcher};
use crate::error::{Result, require};
use crate::player::Player;
use crate::progress::{Stage, StageProgress};
use crate::workers::{self, Purpose};

const MAX_PAIRS: u32 = 1_000_000;
/// A game ends at this score, which is a chance of about 97.5% to win.
const DECISIVE_SCORE: u16 = 2200;
/// A game is drawn after this move, some 320 plies after its opening.
const MAX_MOVES: u32 = 350;

/// The settings of [`duel`].
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[command(next_help_heading = "Match")]
#[serde(default)]
#[non_exhaustive]
pub struct DuelSettings {
    /// The seed, which decides the openings.
    #[arg(skip = 1u64)]
    pub seed: u64,
    /// How many openings are played, each with both colours.
    #[arg(long, default_value_t = 200)]
    pub pairs: u32,
    /// A search ends with the first iteration that passes this many nodes. Far fewer than the default
    /// favour a network that wins only shallow games.
    #[arg(id = "match_nodes", long = "match-nodes", value_name = "N", default_value_t = 20_000)]
    pub nodes: u64,
    /// How many games are played at once. The number does not change the games.
    #[arg(skip = workers::all_cores())]
    pub threads: usize,
    /// Files of opening lines, or folders of them. With none, openings are random moves towards a castle.
    #[arg(skip)]
    pub starts: Vec<PathBuf>,
    /// Where the games are saved, as the record of a match. If the file exists, its match is resumed.
    #[arg(skip)]
    pub record: Option<PathBuf>,
}

impl Default for DuelSettings {
    fn default() -> DuelSettings {
        DuelSettings::parse_from([""])
    }
}

impl DuelSettings {
    pub(crate) fn check(&self) -> Result<()> {
        require((1..=MAX_PAIRS).contains(&self.pairs), "the number of pairs must be from 1 to 1,000,000")?;
        require(
            (1..1 << 32).contains(&self.nodes),
            "the number of nodes must be at least 1, and below 2^32",
        )?;
        workers::check_threads(self.threads)
    }

    fn entrant(&self, player: &Player) -> Entrant {
        let (player, nodes) = (player.clone(), self.nodes);
        Entrant::new(player.name(), Limit::Nodes(nodes as u32), move || {
            Searcher::new(&player, nodes, 0.0)
                .map_err(|error| yomisuji_arena::Error::Setting(error.to_string()))
        })
    }

    fn openings(&self) -> Result<Openings> {
        let (pool, seed) = (Pool::read(&self.starts)?, self.seed);
        let checksum = crc32fast::hash(pool::name_of(pool.as_ref()).as_bytes());
        Ok(Openings::from_fn(seed, Some(checksum), move |number| {
            let rng = &mut workers::rng_for(Purpose::Match, seed, number as u64);
            match &pool {
                Some(pool) => pool.draw(rng),
                None => Opening::Castled.position(rng),
            }
        }))
    }
}

/// Plays a match between two evaluations at a fixed number of nodes a move, each opening with both colours. The
/// result is the challenger's.
///
/// # Errors
/// If a setting is out of range, the starts cannot be read, or the record is of another match.
#[doc(alias = "match", alias = "gate")]
pub fn duel(
    challenger: &Player,
    holder: &Player,
    settings: &DuelSettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<Pentanomial> {
    settings.check()?;
    let mut games = MatchSettings::default();
    (games.run.games, games.run.jobs) = (2 * settings.pairs as usize, settings.threads);
    (games.run.openings, games.run.record) = (settings.openings()?, settings.record.clone());
    games.run.conditions = searcher::conditions(MAX_MOVES, Some(DECISIVE_SCORE));
    let summary = play_match([&settings.entrant(challenger), &settings.entrant(holder)], &games, |at| {
        progress(Stage::Match.at(at.games() as u64, games.run.games as u64));
    })?;
    Ok(summary.pentanomial())
}

/// Plays a [`duel`] between any two evaluations, such as one of YaneuraOu's networks and the built-in one.
///
/// # Errors
/// As [`duel`], or if a record is asked for, which could not tell these players from others.
pub fn duel_evaluations(
    evaluations: [Evaluation; 2],
    settings: &DuelSettings,
    progress: impl FnMut(StageProgress),
) -> Result<Pentanomial> {
    require(settings.record.is_none(), "only a match between Yomisuji's own networks can be recorded")?;
    let [challenger, holder] = evaluations.map(Player::anonymous);
    duel(&challenger, &holder, settings, progress)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_openings_that_stored_records_began_with() {
        let opening = DuelSettings::default().openings().unwrap().get(26);
        assert_eq!(opening.to_usi(), "startpos moves 5i4h 3c3d 8g8f 7a7b 9g9f 5a5b 8h9g 6a6b");
    }

    #[test]
    fn a_player_is_level_with_itself() {
        let settings = DuelSettings { pairs: 2, nodes: 30, ..DuelSettings::default() };
        let report = duel(&Player::handwritten(), &Player::handwritten(), &settings, |_| {}).unwrap();
        assert_eq!(report.0, [0, 0, 2, 0, 0]);
    }
}
