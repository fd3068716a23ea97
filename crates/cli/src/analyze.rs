//! `yomisuji analyze`: the best lines of one position, as they deepen.

mod json;
mod text;

use std::time::Duration;

use anyhow::{Context, Result};
use yomisuji_board::{Move, Position};
use yomisuji_eval::Evaluation;
use yomisuji_player::{Analyser, Analysis, Handle, Request};
use yomisuji_record::Notation;
use yomisuji_record::notation::parse_move;
use yomisuji_review::{Analyst, Effort, Provenance, Trial};

use crate::options::{self, EvalArgs};
use crate::terminal::words::{message, words};
use crate::{subject, terminal};
use text::Text;

/// How long a search with no limit runs.
const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// A search that finds a mate ends at once, but a move that is tried in its place still needs these nodes.
const LEAST_TRIAL_NODES: u64 = 100_000;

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
    /// What if this move were played? Gives its score, its refutation and the reason, such as --try ７六歩 or 7g7f
    #[arg(long = "try", value_name = "MOVE", conflicts_with = "infinite")]
    tries: Vec<String>,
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
        match self.time() {
            Some(time) => request.time(time),
            None => request,
        }
    }

    fn time(&self) -> Option<Duration> {
        let is_unlimited = self.depth.is_none() && self.nodes.is_none() && !self.infinite;
        self.time.or(is_unlimited.then_some(DEFAULT_TIME))
    }
}

pub fn run(args: Args) -> Result<()> {
    let position = subject::position(&args.position, args.ply)?;
    let read = |text: &String| parse_move(&position, text).with_context(|| format!("--try {text}"));
    let tries: Vec<Move> = args.tries.iter().map(read).collect::<Result<_>>()?;
    let evaluation = args.eval.load()?;
    if evaluation.network().is_some() && subject::lacks_a_king(&position) {
        terminal::remark(message("analyze-one-king", &[]));
    }
    let provenance = Provenance::new(&evaluation, args.nodes, args.time(), args.depth);
    // A move that is tried is graded as in a review, so the best line must be on a review's scale too.
    let mut analyser =
        Analyser::new(if tries.is_empty() { evaluation.clone() } else { evaluation.clone().calibrated() });
    analyser.set_threads(args.threads)?;
    analyser.set_table_size(args.hash)?;

    let handle = Handle::new();
    let interrupt = handle.clone();
    ctrlc::set_handler(move || interrupt.stop())?;

    if args.json {
        let analysis = analyser.analyse(&position, &args.request(), &handle, |_| {});
        let trials = trials(&args, evaluation, &position, &analysis, &tries)?;
        return Ok(terminal::print(json::result(&position, &analysis, &trials, &provenance)?)?);
    }
    let mut text = Text::new(&position, args.notation);
    terminal::print(format_args!("{}\n\n{}", provenance.text(words()), text.heading()))?;
    let analysis = analyser.analyse(&position, &args.request(), &handle, |progress| {
        // With nobody to read the lines there is no point in going on.
        if text.print_progress(progress).is_err() {
            handle.stop();
        }
    });
    terminal::print(text.result(&analysis))?;
    for trial in trials(&args, evaluation, &position, &analysis, &tries)? {
        terminal::print(format_args!("\n{}", trial.text(words(), args.notation)))?;
    }
    Ok(())
}

/// Searches each move that is tried about as long as the position was, and compares it with the best line.
fn trials(
    args: &Args,
    evaluation: Evaluation,
    position: &Position,
    analysis: &Analysis,
    tries: &[Move],
) -> Result<Vec<Trial>> {
    if tries.is_empty() {
        return Ok(Vec::new());
    }
    let nodes = args.nodes.unwrap_or((analysis.nodes() / args.threads as u64).max(LEAST_TRIAL_NODES));
    let mut analyst = Analyst::new(evaluation, Effort::Nodes(nodes))?;
    tries.iter().map(|&mv| Ok(analyst.try_move(position, mv, Some(&analysis.exact_lines()[0]))?)).collect()
}
