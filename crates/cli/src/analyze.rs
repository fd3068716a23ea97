//! `yomisuji analyze`: the best lines of one position, as they deepen.

mod json;
mod text;

use std::time::Duration;

use anyhow::Result;
use yomisuji_player::{Analyser, Handle, Request};
use yomisuji_record::Notation;

use crate::options::{self, EvalArgs};
use crate::terminal::words::message;
use crate::{subject, terminal};
use text::Text;

/// How long a search with no limit runs.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// The arguments of `analyze`.
#[derive(clap::Args)]
pub struct Args {
    /// An SFEN, a list of moves, a USI position line, or a record's file (- for standard input)
    /// [default: the start of a game]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// Take the position after this many of the moves [default: all of them]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Show this many lines, each with another first move
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::number(1_usize, Some(600)))]
    multipv: usize,
    /// Stop at this depth
    #[arg(long, value_name = "N", value_parser = options::number(1_u32, None))]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = options::number(1_u64, None))]
    nodes: Option<u64>,
    /// Stop after this long, such as 10, 0.5 or 500ms [default: 3, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    time: Option<Duration>,
    /// Search until Ctrl-C
    #[arg(long, conflicts_with_all = ["depth", "nodes", "time"])]
    infinite: bool,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::threads())]
    threads: usize,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 128, value_parser = options::number(1_usize, None))]
    hash: usize,
    #[command(flatten)]
    eval: EvalArgs,
    /// How to show moves and the board
    #[arg(long, default_value = "japanese", value_parser = options::notation())]
    notation: Notation,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn request(&self) -> Request {
        let mut request = Request::default().multipv(self.multipv);
        if let Some(depth) = self.depth {
            request = request.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            request = request.nodes(nodes);
        }
        let is_unlimited = self.depth.is_none() && self.nodes.is_none() && !self.infinite;
        match self.time.or(is_unlimited.then_some(DEFAULT_TIME)) {
            Some(time) => request.time(time),
            None => request,
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let position = subject::position(&args.position, args.ply)?;
    let evaluation = args.eval.load()?;
    if evaluation.network().is_some() && subject::lacks_a_king(&position) {
        terminal::remark(message("analyze-one-king", &[]));
    }
    let mut analyser = Analyser::new(evaluation);
    analyser.set_threads(args.threads)?;
    analyser.set_table_size(args.hash)?;

    let handle = Handle::new();
    let interrupt = handle.clone();
    ctrlc::set_handler(move || interrupt.stop())?;

    if args.json {
        let analysis = analyser.analyse(&position, &args.request(), &handle, |_| {});
        return Ok(terminal::print(json::result(&position, &analysis)?)?);
    }
    let mut text = Text::new(&position, args.notation);
    terminal::print(text.heading())?;
    let analysis = analyser.analyse(&position, &args.request(), &handle, |progress| {
        // With nobody to read the lines there is no point in going on.
        if text.print_progress(progress).is_err() {
            handle.stop();
        }
    });
    Ok(terminal::print(text.result(&analysis))?)
}
