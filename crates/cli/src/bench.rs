//! `yomisuji bench`: searches fixed positions. With one thread the node count identifies the search.

use std::time::Duration;

use anyhow::Result;
use yomisuji_board::{Cpu, Position};
use yomisuji_search::{Control, Engine, Limits};

use crate::options::{self, EvalArgs};
use crate::terminal;

/// Openings, middle games and end games from the engine's own play, a third of the lines each.
const POSITIONS: &str = include_str!("bench/positions.txt");

/// The arguments of `bench`.
#[derive(clap::Args)]
pub struct Args {
    /// Search each position to this depth
    #[arg(long, value_name = "N", default_value_t = 13, value_parser = clap::value_parser!(u32).range(1..=64))]
    depth: u32,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::threads())]
    threads: usize,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
    /// Use these instructions: portable, neon, avx2, avx512 or avx512vnni [default: the best here]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Cpu>,
    #[command(flatten)]
    eval: EvalArgs,
}

pub fn run(args: Args) -> Result<()> {
    let cpu = args.kernel.unwrap_or_else(Cpu::best);
    let mut engine = Engine::new(args.eval.load_for(cpu)?);
    engine.set_cpu(cpu);
    engine.set_threads(args.threads)?;
    engine.set_table_size(args.hash)?;
    terminal::print(format_args!("kernel {}", cpu.kernel()))?;

    let limits = Limits::default().depth(args.depth);
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for sfen in POSITIONS.lines() {
        engine.clear();
        let report = engine.search(&Position::from_sfen(sfen)?, &limits, &Control::new(), |_| {});
        terminal::print(format_args!("{:>9} {sfen}", report.nodes()))?;
        nodes += report.nodes();
        elapsed += report.elapsed();
    }
    Ok(terminal::print(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()))?)
}
