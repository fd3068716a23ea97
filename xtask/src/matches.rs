//! A match between two USI engines.

mod audit;
mod clock;
mod game;
pub mod journal;
pub mod openings;
mod player;
pub mod pool;
pub mod progress;
pub mod record;
pub mod setup;
mod stats;
mod summary;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use self::clock::Limit;
use self::journal::{Format, Journal};
use self::pool::{Assignment, Organizer};
use self::progress::Progress;
use self::record::Pair;
use self::setup::{Common, Entrant, Program, Setup};
use self::stats::Sprt;
use self::summary::Summary;
use crate::peer::Setting;

const FORMAT: Format = Format { name: "match", version: 1 };
const DEFAULT_GAMES: usize = 100;
const DEFAULT_SPRT_GAMES: usize = 100_000;

/// Plays each opening with both colours, and reports A's result against B.
#[derive(clap::Args)]
pub struct Args {
    /// The executable of the engine whose result is reported
    #[arg(required_unless_present = "report")]
    a: Option<PathBuf>,
    /// The executable of its opponent
    #[arg(required_unless_present = "report")]
    b: Option<PathBuf>,
    /// An even number of games, counting those already in the record [default: 100; with --sprt, 100000]
    #[arg(long, value_parser = even_count)]
    games: Option<usize>,
    /// Stop once a sequential test tells whether A leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Play nothing, and print the result of this record so far
    #[arg(long, value_name = "FILE", conflicts_with = "a")]
    report: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten, next_help_heading = "One engine only")]
    sides: Sides,
}

#[derive(clap::Args)]
struct Sides {
    /// A's limit, in place of --limit
    #[arg(long, value_name = "LIMIT")]
    limit_a: Option<Limit>,
    /// B's limit, in place of --limit
    #[arg(long, value_name = "LIMIT")]
    limit_b: Option<Limit>,
    /// A USI option for A
    #[arg(long, value_name = "NAME=VALUE")]
    option_a: Vec<Setting>,
    /// A USI option for B
    #[arg(long, value_name = "NAME=VALUE")]
    option_b: Vec<Setting>,
    /// A command-line argument for A
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    arg_a: Vec<String>,
    /// A command-line argument for B
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    arg_b: Vec<String>,
    /// Let A ponder
    #[arg(long)]
    ponder_a: bool,
    /// Let B ponder
    #[arg(long)]
    ponder_b: bool,
}

impl Sides {
    fn entrants(self, a: &Path, b: &Path, common: &Common) -> Result<[Entrant; 2]> {
        Ok([
            common.entrant(Program::new(a, self.arg_a)?, self.option_a, self.limit_a, self.ponder_a),
            common.entrant(Program::new(b, self.arg_b)?, self.option_b, self.limit_b, self.ponder_b),
        ])
    }
}

/// Reads a number of games that can be played in pairs.
pub fn even_count(text: &str) -> Result<usize> {
    let games = text.parse::<NonZeroUsize>()?.get();
    ensure!(games.is_multiple_of(2), "games are played in pairs, so their number must be even");
    Ok(games)
}

pub fn run(args: Args) -> Result<()> {
    let json = args.json;
    let summary = match &args.report {
        Some(path) => {
            let (setup, pairs): (Setup, Vec<Pair>) = journal::read(path, FORMAT)?;
            Summary::new(&setup, args.sprt, &pairs)
        }
        None => play(args)?,
    };
    println!("{}", if json { summary.to_json().to_string() } else { summary.to_string() });
    Ok(())
}

fn play(Args { a, b, games, sprt, common, sides, .. }: Args) -> Result<Summary> {
    let (a, b) = a.zip(b).expect("clap requires both engines");
    let pairs = games.unwrap_or(if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES }) / 2;
    let openings = common.openings()?;
    let setup = common.setup(sides.entrants(&a, &b, &common)?, &openings);
    // The engines start first, so that a mistake in an option leaves no record behind.
    let tables = pool::seat(&setup, common.jobs.get().min(pairs))?;
    let (journal, played): (_, Vec<Pair>) = Journal::open(common.record.as_deref(), FORMAT, &setup)?;

    let mut contest = Contest {
        todo: unplayed(pairs, played.iter().map(|pair| pair.number)),
        summary: Summary::new(&setup, sprt, &played),
        progress: Progress::new(played.len(), pairs),
        journal,
    };
    pool::play(tables, &openings, &mut contest)?;
    Ok(contest.summary)
}

/// The numbers of the pairs that are left, in order. An interrupted run leaves gaps, since pairs that
/// are played side by side finish out of order.
pub fn unplayed(pairs: usize, played: impl Iterator<Item = usize>) -> Box<dyn Iterator<Item = usize> + Send> {
    let played: HashSet<usize> = played.collect();
    let left = pairs.saturating_sub(played.len());
    Box::new((0..).filter(move |number| !played.contains(number)).take(left))
}

struct Contest {
    todo: Box<dyn Iterator<Item = usize> + Send>,
    summary: Summary,
    progress: Progress,
    journal: Journal,
}

impl Organizer for Contest {
    fn assign(&mut self) -> Option<Assignment> {
        let number = self.todo.next().filter(|_| !self.summary.is_decided())?;
        Some(Assignment { number, options: Default::default() })
    }

    fn collect(&mut self, pair: Pair) -> Result<()> {
        self.journal.append(&pair)?;
        self.summary.add(&pair);
        self.progress.advance(&pair, self.summary.headline());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_resumed_run_fills_the_gaps_first() {
        assert_eq!(super::unplayed(6, [0, 3, 1].into_iter()).collect::<Vec<_>>(), [2, 4, 5]);
        assert_eq!(super::unplayed(2, [0, 3].into_iter()).count(), 0);
    }
}
