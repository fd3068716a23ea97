//! `yomisuji book`: building, growing and reading opening books.

mod build;
mod check;
mod grow;
mod journal;
mod merge;
mod page;
mod show;
mod store;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use yomisuji_board::{Color, Position};
use yomisuji_book::BookGraph;

use crate::subject;

/// The arguments of `book`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Build a book from games and from trees of variations
    Build(build::Args),
    /// Score a book's moves by search, and extend the lines that matter most
    Grow(grow::Args),
    /// Show a book's moves for a position, or write a page to walk the book in
    Show(show::Args),
    /// Join books into one, and back its scores up by minimax
    Merge(merge::MergeArgs),
    /// Write a book in another format, or as a KIF with branches
    Convert(merge::ConvertArgs),
    /// Find illegal moves, unreachable positions, wrong order and a repertoire's holes
    Check(check::Args),
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Build(args) => build::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Show(args) => show::run(args),
        Command::Merge(args) => merge::merge(args),
        Command::Convert(args) => merge::convert(args),
        Command::Check(args) => check::run(args),
    }
}

/// Reads a side, by any of its usual names.
fn side() -> impl TypedValueParser<Value = Color> {
    let black = PossibleValue::new("black").aliases(["sente", "先手", "下手"]);
    let white = PossibleValue::new("white").aliases(["gote", "後手", "上手"]);
    PossibleValuesParser::new([black.clone(), white])
        .map(move |name| if black.matches(&name, true) { Color::Black } else { Color::White })
}

/// The position that the command line names, if it names one.
fn given_position(words: &[String]) -> Result<Option<Position>> {
    (!words.is_empty()).then(|| subject::position(words, None)).transpose()
}

/// The position that the command line names, or else the book's start.
fn root(words: &[String], book: &BookGraph) -> Result<Position> {
    Ok(given_position(words)?.unwrap_or_else(|| book.start()))
}
