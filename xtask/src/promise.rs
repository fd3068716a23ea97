//! The PV promise over many seeded games: the search crate's own trials, run at length.

#[path = "../../crates/search/tests/promise/replay.rs"]
mod replay;
#[path = "../../crates/search/tests/promise/trial.rs"]
mod trial;

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use yomisuji_board::Cpu;
use yomisuji_eval::{Evaluation, Network};

use self::trial::{Effort, Tally};

const SEARCHES_A_GAME: usize = 40;
const DEPTHS_A_ROW: u32 = 5;

/// Plays seeded games with small warm tables, several threads and lines, every rule, and searches cut off at
/// random, and replays every line that is reported. It ends at the first violation.
#[derive(clap::Args)]
pub struct Args {
    /// How many exact lines to check
    #[arg(long, default_value = "100000")]
    lines: NonZeroU64,
    /// The most nodes in one search
    #[arg(long, default_value_t = 50_000)]
    nodes: u64,
    /// The seed of the first game; a violation names its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Evaluate with this network file instead of the built-in evaluation
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let evaluator = match &args.network {
        Some(path) => {
            let network = Network::load(path).with_context(|| format!("cannot load {}", path.display()))?;
            yomisuji_usi::network_warnings(&network).iter().for_each(|warning| eprintln!("note: {warning}"));
            Evaluation::new(network, Cpu::best())
        }
        None => Evaluation::default(),
    };
    let (effort, bar) =
        (Effort { searches: SEARCHES_A_GAME, nodes: args.nodes }, ProgressBar::new(args.lines.get()));
    let (mut tally, mut games) = (Tally::default(), 0);
    while tally.exact() < args.lines.get() {
        trial::run(args.seed.wrapping_add(games), &evaluator, effort, &mut tally)
            .map_err(|fault| anyhow!("the PV promise is broken: {fault}"))?;
        games += 1;
        bar.set_position(tally.exact());
    }
    bar.finish_and_clear();

    let Tally { searches, bounds, endings, depths } = &tally;
    println!(
        "No violation in {} exact lines and {bounds} bounds, from {searches} searches in {games} games.",
        tally.exact()
    );
    for (ending, count) in endings {
        println!("{count:>9}  {ending}");
    }
    for row in 0..3 {
        let first = row * DEPTHS_A_ROW + 1;
        let count: u64 = depths.range(first..).map(|(_, count)| count).sum();
        println!("{count:>9}  of depth {first} or more");
    }
    Ok(())
}
