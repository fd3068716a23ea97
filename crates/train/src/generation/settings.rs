//! What a generation is asked to do.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Parser;
use serde::{Deserialize, Serialize};

use crate::data::selfplay::PlaySettings;
use crate::data::starts::StartsSettings;
use crate::error::{Error, Result, require};
use crate::matches::DuelSettings;
use crate::model::settings::FitSettings;
use crate::player::Player;

/// As many as an array may have on a Slurm with its default limits.
pub(super) const MAX_TASKS: u32 = 1000;

/// The settings of [`generation`](crate::generation()). Task `t` of generation `g` has the seed
/// `1,000,000 × seed + 1,000 × t + g`.
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[command(mut_arg("lines", |lines| lines.long("new-starts").default_value("3000")))]
#[serde(default)]
#[non_exhaustive]
pub struct GenerationSettings {
    /// The nodes and games of each generation in turn, such as `300:60000x2,1000:20000x4`. The last rung serves for all
    /// generations past the end.
    #[arg(long, value_name = "NODES:GAMES[xTIMES]", value_delimiter = ',', conflicts_with_all = ["nodes", "games"])]
    pub ladder: Vec<Rung>,
    /// Further shards to train on, which were played outside the folder at so many nodes a move, oldest first.
    #[arg(long, value_name = "NODES:PATH")]
    pub data: Vec<OutsideData>,
    /// A source's games are drawn in proportion to this power of the nodes that scored them.
    #[arg(long, value_name = "POWER", default_value_t = 0.5)]
    pub quality: f64,
    /// How many sources the best network scores again in each generation, beginning with those scored longest ago.
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub rescore: u32,
    /// The nodes a move for rescoring. The default is as many as last scored each source.
    #[arg(long, value_name = "N", requires = "rescore")]
    pub rescore_nodes: Option<u64>,
    /// Into how many tasks the games are split, each with a seed of its own.
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub tasks: u32,
    /// The lines that each generation adds to the pool of starts before its games.
    #[command(flatten)]
    pub starts: StartsSettings,
    /// How the best network so far plays itself. The starts that any generation has grown are added to `play.starts`.
    #[command(flatten)]
    pub play: PlaySettings,
    /// How the candidate is trained, on the games of all generations. `fit.weights` is ignored.
    #[command(flatten)]
    pub fit: FitSettings,
    /// The match that the candidate must win, from the same starts as the self-play. `duel.starts` and
    /// `duel.record` are ignored.
    #[command(flatten)]
    pub duel: DuelSettings,
}

impl Default for GenerationSettings {
    fn default() -> GenerationSettings {
        GenerationSettings::parse_from([""])
    }
}

impl GenerationSettings {
    /// The rung of this generation, unless it is past the ladder's end.
    pub(super) fn rung(&self, number: u32) -> Option<&Rung> {
        let mut top = 0;
        self.ladder.iter().find(|rung| {
            top += u64::from(rung.generations);
            u64::from(number) < top
        })
    }

    /// These settings, with the seeds and the rung of this generation.
    pub(super) fn numbered(&self, number: u32) -> GenerationSettings {
        let mut it = self.clone();
        for seed in [&mut it.play.seed, &mut it.fit.seed, &mut it.duel.seed, &mut it.starts.seed] {
            *seed = seed.wrapping_mul(1_000_000).wrapping_add(number.into());
        }
        if let Some(rung) = self.rung(number).or(self.ladder.last()) {
            (it.play.nodes, it.play.games) = (rung.nodes, rung.games);
        }
        it
    }

    /// Checks every stage's settings at once, so that a bad one does not cost an hour of self-play first.
    pub(super) fn check(&self, holder: &Player) -> Result<()> {
        require((1..=MAX_TASKS).contains(&self.tasks), "the number of tasks must be from 1 to 1,000")?;
        require((0.0..=4.0).contains(&self.quality), "the quality must be from 0 to 4")?;
        require(self.rescore_nodes != Some(0), "the number of nodes must be at least 1")?;
        self.fit.architecture(holder.parameters())?;
        self.starts.check().and(self.play.check()).and(self.duel.check())
    }
}

/// A rung of the ladder: a number of generations with the same nodes and games. As text it is `NODES:GAMES`, or `NODES:GAMESxGENERATIONS`.
///
/// ```
/// let rung: yomisuji_train::Rung = "1000:20000x3".parse()?;
/// # Ok::<(), yomisuji_train::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rung {
    nodes: u64,
    games: u32,
    generations: u32,
}

impl FromStr for Rung {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rung> {
        let read = || {
            let (nodes, rest) = text.split_once(':')?;
            let (games, generations) = rest.split_once('x').unwrap_or((rest, "1"));
            let count = |text: &str| text.trim().parse::<u32>().ok().filter(|&count| count > 0);
            Some(Rung { nodes: count(nodes)?.into(), games: count(games)?, generations: count(generations)? })
        };
        let form = "expected NODES:GAMES or NODES:GAMESxGENERATIONS, each a number above 0";
        read().ok_or_else(|| Error::Setting(form.into()))
    }
}

/// Shards that no generation of the folder has played. As text it is `NODES:PATH`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutsideData {
    pub(super) nodes: u64,
    pub(super) path: PathBuf,
}

impl OutsideData {
    /// A shard or a folder of them, whose games were scored at `nodes` nodes a move.
    ///
    /// # Errors
    /// If the nodes are 0.
    pub fn new(nodes: u64, path: impl Into<PathBuf>) -> Result<OutsideData> {
        require(nodes > 0, "the number of nodes must be at least 1")?;
        Ok(OutsideData { nodes, path: path.into() })
    }
}

impl FromStr for OutsideData {
    type Err = Error;

    fn from_str(text: &str) -> Result<OutsideData> {
        let parts = text.split_once(':').and_then(|(nodes, path)| Some((nodes.trim().parse().ok()?, path)));
        let (nodes, path) = parts.ok_or_else(|| Error::Setting("expected NODES:PATH".into()))?;
        OutsideData::new(nodes, path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_generation_stands_on_its_rung() {
        let ladder = ["300:60x2", "1000:20"].map(|text| text.parse().unwrap()).to_vec();
        let settings = GenerationSettings { ladder, ..GenerationSettings::default() };
        let plays =
            [0, 1, 2, 3].map(|number| settings.numbered(number).play).map(|play| (play.nodes, play.games));
        assert_eq!(plays, [(300, 60), (300, 60), (1000, 20), (1000, 20)]);
        assert!(settings.rung(2).is_some() && settings.rung(3).is_none());
        for bad in ["", "300", "300:0", "300:5x", "300:5x0", "a:b"] {
            assert!(bad.parse::<Rung>().is_err(), "{bad}");
        }
    }
}
