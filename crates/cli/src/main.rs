//! The `yomisuji` binary: USI with no arguments, else a subcommand.

mod analyze;
mod bench;
mod mate;
mod review;

use clap::{Parser, Subcommand};

/// A shogi engine. With no command it speaks USI, for a GUI.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the best lines of a position as they deepen
    Analyze(analyze::Args),
    /// Find the mistakes and missed mates in game records
    Review(review::Args),
    /// Solve a mate problem
    Mate(mate::Args),
    /// Search fixed positions, and print the node count and speed
    Bench(bench::Args),
}

fn main() -> anyhow::Result<()> {
    match Cli::parse().command {
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Mate(args)) => mate::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        None => anyhow::bail!("not implemented"),
    }
}
