//! The `yomisuji` binary: USI with no arguments, else a subcommand.

mod analyze;
mod bench;
mod book;
mod convert;
mod dropped;
mod genfens;
mod input;
mod interrupt;
mod mate;
mod network;
mod options;
mod output;
mod review;
mod subject;
mod terminal;

use std::io::{self, ErrorKind, IsTerminal};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::filter::LevelFilter;
use yomisuji_networks::Store;
use yomisuji_review::Language;
use yomisuji_usi::Session;

use crate::dropped::Dropped;
use crate::terminal::words::{languages, message};

/// A shogi engine. With no command it speaks USI, for a GUI.
#[derive(Parser)]
#[command(name = "yomisuji", version, after_help = message("getting-started", &[]))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of the text [default: that of the system]
    #[arg(long, global = true, display_order = 100, value_name = "LANGUAGE", ignore_case = true, value_parser = languages())]
    lang: Option<Language>,
    /// Log each iteration of the search to standard error
    #[arg(long, global = true, display_order = 100)]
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
    /// Build, grow and show opening books
    Book(book::Args),
    /// Get a stronger network, and choose the one in use
    Network(network::Args),
    /// Search fixed positions, and print the node count and speed
    Bench(bench::Args),
}

fn main() -> ExitCode {
    if let Some(request) = genfens::request() {
        return exit_code(genfens::run(&request));
    }
    // Windows' shells leave `*.kif` to the program.
    let mut arguments = Vec::from_iter(wild::args_os());
    let dropped =
        dropped::add_command(&mut arguments, |word| word == "help" || Command::has_subcommand(word));
    let code = exit_code(run(terminal::usage::parse(arguments)));
    // A review that succeeds shows its page instead.
    if dropped.is_some_and(|what| what == Dropped::Network || code != ExitCode::SUCCESS) {
        dropped::hold_window();
    }
    code
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if cli.verbose {
        // The logger would report its own failure to write with a panic.
        let logger = tracing_subscriber::fmt().log_internal_errors(false);
        logger.with_max_level(LevelFilter::DEBUG).with_writer(io::stderr).init();
    }
    match cli.command {
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Mate(args)) => mate::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Book(args)) => book::run(args),
        Some(Command::Network(args)) => network::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        None => speak_usi(),
    }
}

fn speak_usi() -> anyhow::Result<()> {
    // Someone who double-clicks the executable would see an empty window.
    if io::stdin().is_terminal() {
        ["waiting-for-usi", "getting-started"].into_iter().for_each(|id| terminal::note(message(id, &[])));
    }
    Ok(Session::new().store(Store::of_user()).run(io::stdin(), io::stdout())?)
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
