//! The flags that `match` and `tune` share.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use yomisuji_arena::{Conditions, Limit, Openings, RunSettings, Setting, UsiEngine};
use yomisuji_board::EnteringKingRule;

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
    refereeing: Refereeing,
}

impl Common {
    pub fn engine(&self, path: &Path) -> Result<UsiEngine> {
        Ok(UsiEngine::new(path)?.options(self.option.clone()).ponder(self.ponder))
    }

    /// A new record's name begins with `kind`.
    pub fn settings(&self, kind: &str, games: usize) -> Result<RunSettings> {
        let mut run = RunSettings::default();
        (run.games, run.jobs, run.conditions) = (games, self.jobs, self.refereeing.conditions());
        run.conditions.check()?;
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

#[derive(clap::Args)]
struct Refereeing {
    /// A game is drawn after the move of this number
    #[arg(long, value_name = "N", default_value_t = Conditions::default().max_moves)]
    max_moves: u32,
    /// How an entered king wins
    #[arg(long, value_name = "RULE", default_value = "CSARule27", value_parser = rule_parser())]
    entering_king: EnteringKingRule,
    /// A move that overruns the clock by more than this counts as late
    #[arg(long, value_name = "MS", default_value_t = Conditions::default().grace)]
    grace: u32,
    /// A move that overruns the clock by more than this loses the game
    #[arg(long = "forfeit", value_name = "MS", default_value_t = Conditions::default().time_margin)]
    time_margin: u32,
    /// Send btime and wtime with the coming increment already in them, as shogitest does
    #[arg(long)]
    increment_in_time: bool,
    /// An engine with no clock has hung if a move takes longer than this
    #[arg(long = "patience", value_name = "MS", default_value_t = Conditions::default().timeout)]
    timeout: u32,
    /// Call a game won once both engines give the same side at least this score
    #[arg(long, value_name = "CP")]
    win_score: Option<i32>,
    /// Call a game drawn once both engines' scores are within this of 0
    #[arg(long, value_name = "CP")]
    draw_score: Option<i32>,
    /// The first move after which --draw-score applies
    #[arg(long, value_name = "N", default_value_t = Conditions::default().draw_from)]
    draw_from: u32,
    /// For how many plies in a row the scores must agree
    #[arg(long, value_name = "PLIES", default_value_t = Conditions::default().agreement)]
    agreement: u16,
}

impl Refereeing {
    fn conditions(&self) -> Conditions {
        let mut it = Conditions::default();
        (it.max_moves, it.entering_king) = (self.max_moves, self.entering_king);
        (it.grace, it.time_margin, it.timeout) = (self.grace, self.time_margin, self.timeout);
        (it.win_score, it.draw_score) = (self.win_score, self.draw_score);
        (it.draw_from, it.agreement) = (self.draw_from, self.agreement);
        it.increment_in_time = self.increment_in_time;
        it
    }
}

fn rule_parser() -> impl TypedValueParser<Value = EnteringKingRule> {
    let rules = Conditions::ENTERING_KING_RULES;
    PossibleValuesParser::new(rules.iter().map(|entry| entry.0))
        .try_map(|name| rules.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or("unknown rule"))
}
