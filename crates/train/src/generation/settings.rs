//! What a generation is asked to do.

use std::path::PathBuf;
use std::str::FromStr;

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
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GenerationSettings {
    /// How the best network so far plays itself. The starts that any generation has grown are added to `play.starts`.
    pub play: PlaySettings,
    /// How the candidate is trained, on the games of all generations. `fit.weights` is ignored.
    pub fit: FitSettings,
    /// The match that the candidate must win, from the same starts as the self-play. `duel.starts` and
    /// `duel.record` are ignored.
    pub duel: DuelSettings,
    /// The lines that are added to the pool of starts before the games.
    pub starts: StartsSettings,
    /// The nodes and games of each generation, which replace those of `play` unless the ladder is empty. The last
    /// rung serves for all generations past its end.
    pub ladder: Vec<Rung>,
    /// Further games to train on, which were played outside the folder, oldest first.
    pub data: Vec<OutsideData>,
    /// A source's games are drawn in proportion to this power of the nodes that scored them.
    pub quality: f64,
    /// How many sources the best network scores again, beginning with those scored longest ago.
    pub rescore: u32,
    /// The nodes a move for rescoring. `None` means as many as last scored each source.
    pub rescore_nodes: Option<u64>,
    /// Into how many tasks the games are split, each with a seed of its own.
    pub tasks: u32,
}

impl Default for GenerationSettings {
    fn default() -> GenerationSettings {
        GenerationSettings {
            play: PlaySettings::default(),
            fit: FitSettings::default(),
            duel: DuelSettings::default(),
            starts: StartsSettings { count: 3000, ..StartsSettings::default() },
            ladder: Vec::new(),
            data: Vec::new(),
            quality: 0.5,
            rescore: 0,
            rescore_nodes: None,
            tasks: 1,
        }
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
/// assert_eq!("1000:20000x3".parse::<yomisuji_train::Rung>()?, yomisuji_train::Rung::new(1000, 20_000, 3)?);
/// # Ok::<(), yomisuji_train::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rung {
    nodes: u64,
    games: u32,
    generations: u32,
}

impl Rung {
    /// A rung of `generations` generations, each of `games` games at `nodes` nodes a move.
    ///
    /// # Errors
    /// If a number is 0.
    pub fn new(nodes: u64, games: u32, generations: u32) -> Result<Rung> {
        require(nodes > 0 && games > 0 && generations > 0, "no number of a rung can be 0")?;
        Ok(Rung { nodes, games, generations })
    }
}

impl FromStr for Rung {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rung> {
        let read = || {
            let (nodes, rest) = text.split_once(':')?;
            let (games, generations) = rest.split_once('x').unwrap_or((rest, "1"));
            Some(Rung::new(
                nodes.trim().parse().ok()?,
                games.trim().parse().ok()?,
                generations.trim().parse().ok()?,
            ))
        };
        read().ok_or_else(|| Error::Setting("expected NODES:GAMES or NODES:GAMESxGENERATIONS".into()))?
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
