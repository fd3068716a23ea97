//! Who plays and under what conditions: all that must stay the same when a run is resumed.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::{ValueEnum, value_parser};
use serde::{Deserialize, Serialize};
use yomisuji_board::{EnteringKingRule, Rules};

use super::clock::Limit;
use super::openings::Openings;
use crate::peer::Setting;

/// The arguments that `match` and `tune` share.
#[derive(clap::Args)]
pub struct Common {
    /// nodes=N, depth=N, or a clock in milliseconds: byoyomi=MS, time=MS, time=MS,byoyomi=MS or time=MS,inc=MS
    #[arg(long, default_value = "byoyomi=100")]
    limit: Limit,
    /// A USI option for both sides
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<Setting>,
    /// Let both sides ponder
    #[arg(long)]
    ponder: bool,
    /// Games played at the same time
    #[arg(long, short, default_value = "1")]
    pub jobs: NonZeroUsize,
    /// One USI position a line [default: balanced openings made from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Picks the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the games are saved. If the file exists, its run is resumed [default: a new file in runs/]
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Refereeing")]
    conditions: Conditions,
}

impl Common {
    /// An engine with its own arguments laid over the common ones.
    pub fn entrant(
        &self,
        program: Program,
        options: Vec<Setting>,
        limit: Option<Limit>,
        ponder: bool,
    ) -> Entrant {
        Entrant {
            program,
            options: [self.option.clone(), options].concat(),
            limit: limit.unwrap_or(self.limit),
            ponder: ponder || self.ponder,
        }
    }

    pub fn openings(&self) -> Result<Openings> {
        match &self.openings {
            Some(path) => Openings::read(path, self.seed, self.conditions.rules()),
            None => Ok(Openings::Made { seed: self.seed }),
        }
    }

    pub fn setup(&self, [a, b]: [Entrant; 2], openings: &Openings) -> Setup {
        Setup { a, b, conditions: self.conditions, seed: self.seed, openings_crc32: openings.checksum() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub a: Entrant,
    pub b: Entrant,
    pub conditions: Conditions,
    pub seed: u64,
    openings_crc32: Option<u32>,
}

/// An engine as it takes part.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub program: Program,
    pub options: Vec<Setting>,
    pub limit: Limit,
    pub ponder: bool,
}

/// An executable. Its checksum keeps the games of two builds out of one result.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub path: PathBuf,
    args: Vec<String>,
    crc32: u32,
}

impl Program {
    pub fn new(path: &Path, args: Vec<String>) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read the engine {}", path.display()))?;
        Ok(Self { path: path::absolute(path)?, args, crc32: crc32fast::hash(&bytes) })
    }

    pub fn command(&self) -> Result<Command> {
        let unchanged = *self == Self::new(&self.path, self.args.clone())?;
        anyhow::ensure!(unchanged, "{} has changed since the first game", self.path.display());
        let mut command = Command::new(&self.path);
        command.args(&self.args);
        Ok(command)
    }
}

#[derive(Clone, Copy, clap::Args, Serialize, Deserialize)]
pub struct Conditions {
    /// A game is drawn after the move of this number
    #[arg(long, value_name = "N", default_value_t = 320, value_parser = value_parser!(u32).range(1..=10_000))]
    pub max_moves: u32,
    /// How an entered king wins
    #[arg(long, value_name = "RULE", default_value = "CSARule27")]
    pub entering_king: EnteringKing,
    /// A move that overruns the clock by more than this counts as late
    #[arg(long, value_name = "MS", default_value_t = 10)]
    pub grace: u32,
    /// A move that overruns the clock by more than this loses the game
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub forfeit: u32,
    /// An engine with no clock has hung if a move takes longer than this
    #[arg(long, value_name = "MS", default_value_t = 60_000)]
    pub patience: u32,
    /// Call a game won once both engines give the same side at least this score
    #[arg(long, value_name = "CP", value_parser = value_parser!(i32).range(1..))]
    pub win_score: Option<i32>,
    /// Call a game drawn once both engines' scores are within this of 0
    #[arg(long, value_name = "CP", value_parser = value_parser!(i32).range(0..))]
    pub draw_score: Option<i32>,
    /// The first move after which --draw-score applies
    #[arg(long, value_name = "N", default_value_t = 160)]
    pub draw_from: u32,
    /// For how many plies in a row the scores must agree
    #[arg(long, value_name = "PLIES", default_value_t = 6, value_parser = value_parser!(u16).range(2..))]
    pub agreement: u16,
}

impl Conditions {
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.max_moves = Some(self.max_moves);
        rules.entering_king = match self.entering_king {
            EnteringKing::NoEnteringKing => EnteringKingRule::None,
            EnteringKing::CSARule27 => EnteringKingRule::Points27,
            EnteringKing::CSARule24 => EnteringKingRule::Points24,
            EnteringKing::CSARule27H => EnteringKingRule::Points27Handicap,
            EnteringKing::CSARule24H => EnteringKingRule::Points24Handicap,
            EnteringKing::TryRule => EnteringKingRule::Try,
        };
        rules
    }
}

/// The values of the USI option `EnteringKingRule`, spelt as engines spell them.
#[derive(Clone, Copy, Debug, ValueEnum, Serialize, Deserialize)]
#[value(rename_all = "verbatim")]
#[allow(clippy::enum_variant_names)]
pub enum EnteringKing {
    NoEnteringKing,
    CSARule27,
    CSARule24,
    CSARule27H,
    CSARule24H,
    TryRule,
}
