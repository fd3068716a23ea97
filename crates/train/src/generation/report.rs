//! What a generation did.

use std::fmt;

use serde::{Deserialize, Serialize};
use yomisuji_arena::Pentanomial;

use crate::data::selfplay::PlayReport;
use crate::model::train::FitReport;

/// What a generation did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerationReport {
    /// The generation's number, counted from 0.
    pub number: u32,
    /// The games that the generation played.
    pub play: PlayReport,
    /// All the games that the candidate was trained on.
    pub data: DataReport,
    /// How the candidate's training went.
    pub fit: FitReport,
    /// The candidate's match against the best so far.
    pub duel: Pentanomial,
    /// Whether the candidate is now the best.
    pub is_promoted: bool,
}

impl fmt::Display for GenerationReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GenerationReport { number, play, data, fit, duel, is_promoted } = self;
        let fate = if *is_promoted { "kept" } else { "not kept" };
        write!(f, "generation {number}\n  {play}\n{data}  {fit}\n  {duel}: {fate}")
    }
}

/// The data that a candidate was trained on. It displays as a line for each source and each problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DataReport {
    pub(super) sources: Vec<SourceReport>,
    /// A message for each shard that was missing, short of games, or damaged and left out.
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SourceReport {
    pub name: String,
    pub shards: usize,
    /// How many of the shards are copies with newer scores.
    pub rescored: usize,
    pub games: PlayReport,
    pub nodes: u64,
    /// How often its games are drawn, against those of the source that is drawn most.
    pub share: f64,
}

impl DataReport {
    /// The number of positions that have a score, in all sources.
    pub fn positions(&self) -> u64 {
        self.sources.iter().map(|source| source.games.positions).sum()
    }
}

impl fmt::Display for DataReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for SourceReport { name, shards, rescored, games, nodes, share } in &self.sources {
            let again = if *rescored > 0 { format!(" ({rescored} scored again)") } else { String::new() };
            let positions = games.positions;
            writeln!(
                f,
                "  used {name}: {shards} shards{again}, {positions} positions at {nodes} nodes, share {share:.2}"
            )?;
        }
        self.problems.iter().try_for_each(|problem| writeln!(f, "  warning: {problem}"))
    }
}
