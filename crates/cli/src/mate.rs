//! `yomisuji mate`: solves and checks mate problems.

mod batch;
mod kif;
mod output;
mod source;
mod text;
mod words;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use yomisuji_mate::{Framing, Limits, ProblemError, Report, Solver, Study};
use yomisuji_record::Notation;
use yomisuji_record::notation::parse_line;

use self::batch::Batch;
use self::output::Output;
use self::source::Entry;
use crate::output::announce;
use crate::terminal::causes;
use crate::terminal::words::message;
use crate::{options, subject, terminal};

/// How long a problem with no limit may take.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// The arguments of `mate`.
#[derive(clap::Args)]
pub struct Args {
    /// An SFEN, a list of moves, a USI position line, or files of problems (- for standard input). The side to
    /// move attacks. If it is in check, it defends when the other has no king, or when it has no mate and is mated
    #[arg(value_name = "POSITION", required = true)]
    position: Vec<String>,
    /// Take the position after this many of the moves [default: all of them, or none if they solve the problem]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// The side to move is in check and defends, even if both have a king
    #[arg(long)]
    defender: bool,
    /// Look for other mates, long variations, pieces left over and pieces that do nothing
    #[arg(long)]
    check: bool,
    /// Tell what comes of these moves, such as "▲５二銀 △同銀" or S*5b
    #[arg(long = "try", value_name = "MOVES")]
    attempt: Option<String>,
    /// Write the solution and its variations to this file; for several problems, to files in this folder
    #[arg(long, value_name = "PATH")]
    kif: Option<PathBuf>,
    /// Stop each problem after this many nodes
    #[arg(long, value_name = "N", value_parser = options::number(1_u64, None))]
    nodes: Option<u64>,
    /// Stop each problem after this long, such as 10, 0.5 or 500ms [default: 60, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    time: Option<Duration>,
    /// Search until there is an answer, or Ctrl-C
    #[arg(long, conflicts_with_all = ["nodes", "time"])]
    infinite: bool,
    /// After the first mate, spend at most this many nodes on the shortest, in each of the two counts; with 0 any
    /// mate will do
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT_SHORTENING)]
    shortening: u64,
    /// The threads [default: 1 for one problem, and every core for several]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<usize>,
    /// The size of the transposition table, for each problem that is being solved
    #[arg(long, value_name = "MB", default_value_t = 256)]
    hash: usize,
    /// How to show moves and the board
    #[arg(long, default_value = "japanese", value_parser = options::notation())]
    notation: Notation,
    /// Print only the results, as a line of JSON each
    #[arg(long)]
    json: bool,
}

impl Args {
    fn limits(&self) -> Limits {
        let has_default_time = self.nodes.is_none() && !self.infinite;
        let time = self.time.unwrap_or(if has_default_time { DEFAULT_TIME } else { Duration::MAX });
        Limits::default().time(time).nodes(self.nodes.unwrap_or(u64::MAX)).shortening(self.shortening)
    }

    fn study(&self) -> Study {
        Study::default().check(self.check).variations(self.kif.is_some())
    }
}

pub fn run(args: Args) -> Result<()> {
    let files = source::files(&args.position);
    let framing = Framing { ply: args.ply, defender: args.defender };
    let problems: usize = files.iter().map(|file| file.count).sum();
    let is_collection = problems > 1;
    ensure!(!is_collection || args.attempt.is_none(), message("mate-try-one", &[("problems", &problems)]));
    let output = args.kif.as_deref().map(|path| Output::new(path, is_collection, &files)).transpose()?;

    let stop = Arc::new(AtomicBool::new(false));
    let interrupt = Arc::clone(&stop);
    ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed))?;

    if is_collection {
        return Batch { args: &args, output, stop: &stop }.run(problems, source::entries(files, framing));
    }
    let entry = match files.is_empty() {
        true => source::typed(&args.position.join(" "), framing),
        false => source::entries(files, framing).next().with_context(|| message("mate-no-problem", &[]))?,
    };
    solve_one(&args, entry, output, &stop)
}

fn solve_one(args: &Args, entry: Entry, output: Option<Output>, stop: &AtomicBool) -> Result<()> {
    let (problem, source) = entry.content.map_err(|error| match error.downcast_ref() {
        Some(ProblemError::Checkmated(_)) => {
            anyhow!(message("mate-take-earlier", &[("cause", &causes::describe_all(&error))]))
        }
        _ => error,
    })?;
    let tried = match &args.attempt {
        Some(text) => parse_line(problem.position(), text).context("--try")?,
        None => Vec::new(),
    };
    ensure!(args.attempt.is_none() || !tried.is_empty(), message("mate-try-empty", &[]));
    let write = output.as_ref().map(|output| output.prepare(&entry.stem, &problem, source)).transpose()?;
    let mut solver = Solver::with_threads(args.hash, args.threads.unwrap_or(1))?;

    if !args.json {
        terminal::print(format_args!("{}\n", subject::board(problem.position(), args.notation)))?;
    }
    let spinner = if args.json { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    let study = args.study().attempt(tried);
    let report = solver.study(&problem, &study, &args.limits(), stop, |progress| {
        spinner.set_message(text::progress(progress))
    });
    spinner.finish_and_clear();
    terminal::print(match args.json {
        true => named_json(entry.name.as_deref(), &report).to_string(),
        false => text::result(&report, args.notation),
    })?;
    if let Some(write) = write {
        match write(&report)? {
            Some(path) => announce(&path),
            None => terminal::remark(message("mate-no-kif", &[])),
        }
    }
    Ok(())
}

/// A report as JSON, with the name of the file that its problem came from.
fn named_json(name: Option<&str>, report: &Report) -> Value {
    let mut json = json!(report);
    json["name"] = json!(name);
    json
}
