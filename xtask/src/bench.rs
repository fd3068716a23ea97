//! The search's node count, which must not depend on the kernel, and its speed.

mod race;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use yomisuji_board::Cpu;
use yomisuji_files::Writer;

use crate::workspace;

/// The positions of `yomisuji bench`.
pub const POSITIONS: &str = include_str!("../../crates/player/src/bench/positions.txt");
/// Where the node count of `yomisuji bench` is recorded.
const RECORD: &str = "benches/nodes.txt";

/// The arguments of `bench`.
#[derive(clap::Args)]
pub struct Args {
    /// Record the node count, after a deliberate change to the search or the evaluation
    #[arg(long, conflicts_with = "peer")]
    record: bool,
    /// Instead, alternate with this USI engine over the bench positions, and print the ratio of speeds
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    #[command(flatten)]
    race: race::Args,
}

pub fn run(args: Args) -> Result<()> {
    let engine = workspace::engine()?;
    if let Some(peer) = &args.peer {
        return race::run(&engine, peer, &args.race);
    }

    let mut counts: Vec<u64> = Vec::new();
    for kernel in Cpu::available().map(Cpu::kernel) {
        let (nodes, speed) = measure(Command::new(&engine).args(["bench", "--kernel", &kernel.to_string()]))?;
        println!("{kernel:<12}{nodes:>10} nodes {speed:>9} nps");
        counts.push(nodes);
    }
    let nodes = counts[0];
    ensure!(counts.iter().all(|&count| count == nodes), "the kernels search different trees");
    if args.record {
        let writer = Writer::default();
        let record = writer.file(workspace::root().join(RECORD)).replacing(|_| recorded().is_ok());
        record.write(format!("{nodes}\n").as_bytes())?;
    }
    let recorded = recorded()?;
    ensure!(nodes == recorded, "{RECORD} says {recorded} nodes: if the change is meant, run with --record");
    Ok(())
}

/// The node count that every build should give.
pub fn recorded() -> Result<u64> {
    fs::read_to_string(workspace::root().join(RECORD)).context(RECORD)?.trim().parse().context(RECORD)
}

/// Runs a `yomisuji bench`, and returns its nodes and its nodes a second.
pub fn measure(command: &mut Command) -> Result<(u64, u64)> {
    let output = workspace::output(command)?;
    let words: Vec<&str> = output.lines().last().unwrap_or_default().split(' ').collect();
    let [nodes, "nodes", speed, "nps"] = words[..] else { anyhow::bail!("bench printed no total") };
    Ok((nodes.parse()?, speed.parse()?))
}
