//! The `yomisuji` binary: USI with no arguments, else a subcommand.

mod analyze;
mod bench;
mod convert;
mod genfens;
mod input;
mod mate;
mod options;
mod review;
mod subject;
mod terminal;
mod value;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::filter::LevelFilter;
use yomisuji_usi::Session;

/// A shogi engine. With no command it speaks USI, for a GUI.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Log each iteration of the search to standard error
    #[arg(long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Show the best lines of a position as they deepen
    Analyze(analyze::Args),
    /// Find the mistakes and missed mates in game records
    Review(review::Args),
    /// Solve a mate problem
    Mate(mate::Args),
    /// Convert game records between KIF, KI2, BOD, CSA, JKF and USI
    Convert(convert::Args),
    /// Search fixed positions, and print the node count and speed
    Bench(bench::Args),
}

fn main() -> ExitCode {
    if let Some(request) = genfens::request() {
        return exit_code(genfens::run(&request));
    }
    let cli = Cli::parse();
    if cli.verbose {
        // The logger would report its own failure to write with a panic.
        let logger = tracing_subscriber::fmt().log_internal_errors(false);
        logger.with_max_level(LevelFilter::DEBUG).with_writer(io::stderr).init();
    }
    let result = match cli.command {
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Mate(args)) => mate::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        None => Session::new().run(io::stdin(), io::stdout()).map_err(anyhow::Error::from),
    };
    exit_code(result)
}

fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        // Whoever closed the pipe has read all that they want.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::report(&error);
            ExitCode::FAILURE
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}
