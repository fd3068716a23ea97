//! `yomisuji mate`: solves one mate problem.

mod json;
mod problem;
mod text;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use yomisuji_mate::{Limits, Solver};
use yomisuji_record::Notation;

use crate::{options, terminal};

/// How long a search with no limit runs.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The arguments of `mate`.
#[derive(clap::Args)]
pub struct Args {
    /// An SFEN, a list of moves, a USI position line, or a record's file (- for standard input). The side to
    /// move attacks
    #[arg(value_name = "POSITION", required = true)]
    position: Vec<String>,
    /// Take the position after this many of the moves [default: all of them, or none if they solve the problem]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop after this long, such as 10, 0.5 or 500ms [default: 60, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    time: Option<Duration>,
    /// Search until there is an answer, or Ctrl-C
    #[arg(long, conflicts_with_all = ["nodes", "time"])]
    infinite: bool,
    /// After the first mate, spend at most this many nodes on the shortest; with 0 any mate will do
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT_SHORTENING)]
    shortening: u64,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 256)]
    hash: usize,
    /// How to show moves and the board
    #[arg(long, default_value = "japanese", value_parser = options::notation())]
    notation: Notation,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn limits(&self) -> Limits {
        let mut limits = Limits::default().shortening(self.shortening);
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        let is_unlimited = self.nodes.is_none() && !self.infinite;
        match self.time.or(is_unlimited.then_some(DEFAULT_TIME)) {
            Some(time) => limits.time(time),
            None => limits,
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let position = problem::position(&args.position, args.ply)?;
    let mut solver = Solver::new(args.hash)?;

    let stop = Arc::new(AtomicBool::new(false));
    let interrupt = Arc::clone(&stop);
    ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed))?;

    if args.json {
        let solution = solver.solve(&position, &args.limits(), &stop, |_| {});
        return Ok(terminal::print(json::result(&position, &solution)?)?);
    }
    terminal::print(format_args!("{}\n", crate::subject::board(&position, args.notation)))?;
    let spinner = ProgressBar::new_spinner();
    let solution = solver
        .solve(&position, &args.limits(), &stop, |progress| spinner.set_message(text::progress(progress)));
    spinner.finish_and_clear();
    Ok(terminal::print(text::result(&position, &solution, args.notation))?)
}
