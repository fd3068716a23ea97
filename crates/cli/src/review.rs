//! `yomisuji review`: where a game went wrong.

mod analyst;
mod annotate;
mod game;
mod json;
mod output;
mod page;
mod summary;
mod team;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::notation::Notation;
use crate::options::{self, EvalArgs};
use crate::record::{self, Record};
use crate::terminal::{self, plain};
use analyst::Effort;
use game::Game;
use output::Outputs;
use team::Team;

/// The arguments of `review`.
#[derive(clap::Args)]
pub struct Args {
    /// KIF, KI2 or CSA records, or USI position lines; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search each position for this long instead, such as 2, 0.5 or 500ms
    #[arg(long, value_name = "SECONDS", value_parser = options::duration, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<usize>,
    #[command(flatten)]
    eval: EvalArgs,
    /// List at most this many of each side's worst moves
    #[arg(long, value_name = "N", default_value_t = 3)]
    worst: usize,
    /// How the summary shows moves
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    /// Write a page to step through the game in, to a file or into a folder [default: NAME.review.html]
    #[arg(long, value_name = "PATH")]
    html: Option<Option<PathBuf>>,
    /// Write the record with the analysis in its comments, to a file or into a folder [default: NAME.review.kif]
    #[arg(long, value_name = "PATH")]
    kif: Option<Option<PathBuf>>,
    /// Write into this folder: the page and the annotated record, or the one that --html or --kif asks for
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print each game as one line of JSON, in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    if let Err(error) = review_all(args) {
        report(&error);
        std::process::exit(1);
    }
    Ok(())
}

fn report(error: &anyhow::Error) {
    terminal::note(format_args!("error: {}", plain(&format!("{error:#}"))));
}

fn review_all(mut args: Args) -> Result<()> {
    if args.output.is_some() {
        // These then take no path, so a word after one of them is a record.
        let records = [&mut args.html, &mut args.kif].into_iter().flatten().filter_map(Option::take);
        args.files.splice(..0, records);
        if args.html.is_none() && args.kif.is_none() {
            (args.html, args.kif) = (Some(None), Some(None));
        }
    }
    if args.files.is_empty() {
        ensure!(!io::stdin().is_terminal(), "name a record to review, as in `yomisuji review game.kif`");
        args.files.push("-".into());
    }
    let outputs = output::plan(&args.files, &args.html, &args.kif, args.output.as_deref())?;
    let effort = args.time.map_or(Effort::Nodes(args.nodes), Effort::Time);
    let mut team = Team::new(args.threads.unwrap_or_else(options::cores), &args.eval.load()?, effort)?;

    if let ([input], [outputs]) = (&args.files[..], &outputs[..]) {
        return review(input, outputs, &mut team, &args);
    }
    let mut failures = 0;
    for (input, outputs) in args.files.iter().zip(&outputs) {
        if let Err(error) = review(input, outputs, &mut team, &args) {
            report(&error);
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} of the {} records failed", args.files.len());
    Ok(())
}

fn review(input: &Path, outputs: &Outputs, team: &mut Team, args: &Args) -> Result<()> {
    let game = Game::review(record::name_of(input), Record::open(input)?, team)?;
    let report = if args.json { json::game(&game)? } else { summary::text(&game, args.notation, args.worst) };
    terminal::print(report)?;
    if let Some(path) = &outputs.html {
        output::write(path, page::html(&game)?.as_bytes())?;
    }
    if let Some(path) = &outputs.kif {
        output::write(path, &annotate::kif(&game, path))?;
    }
    Ok(())
}
