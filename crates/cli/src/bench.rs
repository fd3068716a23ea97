//! `yomisuji bench`: searches fixed positions. With one thread the node count identifies the search.

use anyhow::Result;
use yomisuji_board::Cpu;
use yomisuji_player::Bench;
use yomisuji_search::Engine;

use crate::options::{self, EvalArgs};
use crate::terminal;

/// The arguments of `bench`.
#[derive(clap::Args)]
pub struct Args {
    /// Search each position to this depth
    #[arg(long, value_name = "N", default_value_t = Bench::DEPTH, value_parser = options::number(1_u32, Some(64)))]
    depth: u32,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::threads())]
    threads: usize,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 16, value_parser = options::number(1_usize, None))]
    hash: usize,
    /// Use these instructions: portable, neon, avx2, avx512 or avx512vnni [default: the best here]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Cpu>,
    #[command(flatten)]
    eval: EvalArgs,
}

pub fn run(args: Args) -> Result<()> {
    let cpu = args.kernel.unwrap_or_else(Cpu::best);
    let mut engine = Engine::new(args.eval.load_named(cpu)?);
    engine.set_cpu(cpu);
    engine.set_threads(args.threads)?;
    engine.set_table_size(args.hash)?;
    terminal::print(format_args!("kernel {}", cpu.kernel()))?;

    let mut bench = Bench::new(engine, args.depth);
    for (sfen, nodes) in &mut bench {
        terminal::print(format_args!("{nodes:>9} {sfen}"))?;
    }
    Ok(terminal::print(format_args!("{} nodes {:.0} nps", bench.nodes(), bench.nodes_a_second()))?)
}
