//! The flags that `match` and `tune` share.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use yomisuji_arena::{Conditions, Limit, Openings, RunSettings, Setting, UsiEngine};

#[derive(clap::Args)]
pub struct Common {
    /// nodes=N, depth=N, or a clock in milliseconds: byoyomi=MS, time=MS, time=MS,byoyomi=MS or time=MS,inc=MS
    #[arg(long, default_value = "byoyomi=100")]
    pub limit: Limit,
    /// A USI option for both sides
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<Setting>,
    /// Let both sides ponder
    #[arg(long)]
    pub ponder: bool,
    /// Games played at the same time
    #[arg(long, short, default_value_t = 1)]
    jobs: usize,
    /// One USI position a line [default: balanced openings made from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Picks the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the games are saved. If the file exists, its run is resumed [default: a new file in runs/]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Refereeing")]
    conditions: Conditions,
}

impl Common {
    pub fn engine(&self, path: &Path) -> Result<UsiEngine> {
        Ok(UsiEngine::new(path)?.options(self.option.clone()).ponder(self.ponder))
    }

    /// A new record's name begins with `kind`.
    pub fn settings(&self, kind: &str, games: usize) -> Result<RunSettings> {
        let mut run = RunSettings::default();
        (run.games, run.jobs, run.conditions) = (games, self.jobs, self.conditions);
        run.openings = match &self.openings {
            Some(path) => Openings::read(path, self.seed, run.conditions.rules())?,
            None => Openings::random(self.seed),
        };
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let fresh = Path::new("runs").join(format!("{kind}-{seconds}-{}.jsonl", std::process::id()));
        run.record = Some(self.record.clone().unwrap_or(fresh));
        Ok(run)
    }
}
