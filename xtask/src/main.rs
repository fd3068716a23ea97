//! Developer commands: `cargo xtask --help`.

mod bench;
mod bundle;
mod compare;
mod cross;
mod dist;
mod fuzz;
mod latency;
mod matches;
mod mate;
mod notices;
mod perft;
mod promise;
mod slurm;
mod train;
mod tune;
mod web;
mod workspace;

use clap::Parser;
use tracing_subscriber::filter::LevelFilter;

/// Developer commands for Yomisuji.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Command {
    /// Check the search's node count on every kernel, and time it
    Bench(bench::Args),
    /// Check known move counts, and time them
    Perft(perft::Args),
    /// Check the PV promise on many lines
    Promise(promise::Args),
    /// Compare the classic searches, and the ways of keeping a PV
    Compare(compare::Args),
    /// Solve files of mate problems, and check and time the answers
    Mate(mate::Args),
    /// Play a match between two USI engines
    Match(matches::Args),
    /// Tune the search constants by SPSA
    Tune(tune::Args),
    /// Make self-play data and train networks
    #[command(subcommand)]
    Train(train::Command),
    /// Start a Slurm on 127.0.0.1, check a generation on it, and end it
    Slurm(slurm::Args),
    /// Time the answers to `stop` and to a long `position`
    Latency(latency::Args),
    /// Check the engine for other systems and processors
    Cross(cross::Args),
    /// Make the archive that players download
    Dist(dist::Args),
    /// Fuzz the readers of outside input
    Fuzz(fuzz::Args),
    /// Build the site and the npm package
    Web(web::Args),
}

fn main() -> anyhow::Result<()> {
    // The libraries warn of a file that they had to write under another name.
    tracing_subscriber::fmt()
        .with_max_level(LevelFilter::WARN)
        .with_writer(std::io::stderr)
        .without_time()
        .with_target(false)
        .init();
    match Command::parse() {
        Command::Bench(args) => bench::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Promise(args) => promise::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Mate(args) => mate::run(args),
        Command::Match(args) => matches::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Train(args) => train::run(args),
        Command::Slurm(args) => slurm::run(args),
        Command::Latency(args) => latency::run(args),
        Command::Cross(args) => cross::run(args),
        Command::Dist(args) => dist::run(args),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Web(args) => web::run(args),
    }
}
