//! A match between two USI engines.

pub mod options;
pub mod progress;

use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_arena::{Entrant, Limit, MatchReport, MatchSettings, Setting, Sprt, play_match, read_match};

use self::options::Common;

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
    #[arg(long)]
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
    /// Each engine's own arguments are laid over the common ones.
    fn entrants(self, a: &Path, b: &Path, common: &Common) -> Result<[Entrant; 2]> {
        let entrant = |path, args, options, limit: Option<Limit>, ponder: bool| -> Result<Entrant> {
            let engine = common.engine(path)?.args(args).options(options).ponder(ponder || common.ponder);
            Ok(Entrant::usi(engine, limit.unwrap_or(common.limit)))
        };
        Ok([
            entrant(a, self.arg_a, self.option_a, self.limit_a, self.ponder_a)?,
            entrant(b, self.arg_b, self.option_b, self.limit_b, self.ponder_b)?,
        ])
    }
}

pub fn run(args: Args) -> Result<()> {
    let json = args.json;
    let summary = match &args.report {
        Some(path) => read_match(path, args.sprt)?,
        None => play(args)?,
    };
    println!("{}", if json { summary.to_json() } else { summary.to_string() });
    Ok(())
}

fn play(Args { a, b, games, sprt, common, sides, .. }: Args) -> Result<MatchReport> {
    let (a, b) = a.zip(b).expect("clap requires both engines");
    let games = games.unwrap_or(if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES });
    let mut settings = MatchSettings::default();
    (settings.run, settings.sprt) = (common.settings("match", games)?, sprt);
    let entrants = sides.entrants(&a, &b, &common)?;
    Ok(play_match(entrants.each_ref(), &settings, progress::watcher(&settings.run))?)
}
