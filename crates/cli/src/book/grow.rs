//! `yomisuji book grow`: the searches, on every core.

mod keeper;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use yomisuji_board::{Color, Move, Position};
use yomisuji_book::{Grower, Growth, SearchedMove, WIN};
use yomisuji_player::{Analyser, Handle, Request};
use yomisuji_search::Line;

use self::keeper::Keeper;
use super::store;
use crate::options::{self, EvalArgs};
use crate::output::announce;
use crate::terminal::causes::Refusal;
use crate::terminal::words::message;
use crate::{interrupt, subject, terminal};

/// How many positions are searched if no limit is given.
const POSITIONS: u64 = 1000;
/// The search recurses on the thread that calls it.
const STACK: usize = 16 << 20;
/// A round has at least this many searches for each thread, so that few threads wait at its end.
const JOBS_PER_THREAD: usize = 4;
/// Planning a round takes time in proportion to the book, so a round adds at least one part in this many to it.
const ROUND_SHARE: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The book: .db, .ybb or .sbk. It is made if it is not there
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    /// Search this many positions [default: 1000, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = options::number(0_u64, None))]
    positions: Option<u64>,
    /// Stop after this long, such as 8h, 30m or 90s
    #[arg(long, value_name = "TIME", value_parser = long_duration)]
    time: Option<Duration>,
    /// Spend this many nodes on each search
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = options::number(1000_u64, None))]
    nodes: u64,
    /// Grow only this side's repertoire: its best moves and those from games, and an answer to each likely move of the other side
    #[arg(long, ignore_case = true, value_parser = super::side())]
    side: Option<Color>,
    /// Grow only what follows this position: moves, an SFEN or a record's file
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Score this many moves in each new position
    #[arg(long, value_name = "N", default_value_t = Growth::default().width, value_parser = options::number(1_usize, Some(64)))]
    width: usize,
    /// Extend no line past this many plies
    #[arg(long, value_name = "PLIES", default_value_t = Growth::default().max_plies, value_parser = options::number(1_u32, None))]
    depth: u32,
    /// This is copy I of N copies that grow at once and will be merged, so take only its part of the work
    #[arg(long, value_name = "I/N", value_parser = share)]
    share: Option<(u32, u32)>,
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<usize>,
    #[command(flatten)]
    eval: EvalArgs,
}

impl Args {
    fn growth(&self) -> Result<Growth> {
        let mut growth = Growth::default();
        growth.from = super::given_position(self.from.as_slice())?;
        ensure!(!growth.from.as_ref().is_some_and(subject::lacks_a_king), message("book-needs-kings", &[]));
        growth.side = self.side;
        growth.width = self.width;
        growth.max_plies = self.depth;
        growth.share = self.share.unwrap_or(growth.share);
        Ok(growth)
    }
}

pub fn run(args: Args) -> Result<()> {
    let (growth, evaluation, start) = (args.growth()?, args.eval.load()?, Instant::now());
    let threads = args.threads.unwrap_or_else(options::cores);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build()?;
    let searchers = (0..threads).map(|_| Searcher::new(Analyser::new(evaluation.clone()), args.nodes));
    let searchers = searchers.collect::<Result<Vec<_>>>()?;
    let handles = Vec::from_iter(searchers.iter().map(|searcher| searcher.handle.clone()));
    interrupt::stop_on_ctrl_c(handles)?;
    let is_interrupted = || searchers[0].handle.is_stopped();
    let is_over = || is_interrupted() || args.time.is_some_and(|time| start.elapsed() >= time);

    let mut keeper = Keeper::open(&args.book)?;
    let mut grower = Grower::new(&mut keeper.book, growth.clone());
    // The moves that lead to `--from` come from no search, and so are in no journal.
    if growth.from.as_ref().is_some_and(|from| from.last_move().is_some()) && keeper.save()? {
        grower = Grower::new(&mut keeper.book, growth.clone());
    }
    terminal::note(terminal::plain(&message(
        "book-grow-method",
        &[("nodes", &args.nodes), ("network", &evaluation.name())],
    )));
    let limit = args.positions.or(args.time.is_none().then_some(POSITIONS));
    let bar = progress_bar(limit)?;
    while let Some(left @ 1..) = limit.unwrap_or(u64::MAX).checked_sub(bar.position()).filter(|_| !is_over())
    {
        let round = (threads * JOBS_PER_THREAD).max(keeper.book.positions() / ROUND_SHARE);
        let jobs = grower.jobs(&mut keeper.book, left.min(round as u64) as usize);
        if jobs.is_empty() {
            bar.suspend(|| terminal::remark(message("book-grow-exhausted", &[])));
            break;
        }
        bar.set_message(status(&keeper, &grower));
        let shared = Mutex::new(&mut keeper);
        pool.install(|| {
            jobs.iter().take_while(|_| !is_over()).par_bridge().try_for_each(|job| {
                let searcher = &searchers[rayon::current_thread_index().expect("jobs run in the pool")];
                let Some(found) = job.run(|moves, lines| searcher.search(job.position(), moves, lines))
                else {
                    return Ok(());
                };
                bar.inc(1);
                shared.lock().expect("a panic ends the growth").add(&found)
            })
        })?;
        if keeper.is_due() {
            if keeper.save()? {
                grower = Grower::new(&mut keeper.book, growth.clone());
            }
            // A log has no bar.
            if !io::stderr().is_terminal() {
                terminal::note(status(&keeper, &grower));
            }
        }
    }
    let searches = bar.position();
    bar.finish_and_clear();
    keeper.save()?;
    terminal::note(message("book-grow-done", &[("count", &searches), ("size", &store::size(&keeper.book))]));
    announce(&args.book);
    drop(keeper);
    if is_interrupted() { interrupt::exit() } else { Ok(()) }
}

fn progress_bar(limit: Option<u64>) -> Result<ProgressBar> {
    let template =
        if limit.is_some() { "{msg} {wide_bar} {pos}/{len} {elapsed}" } else { "{msg} +{pos} {elapsed}" };
    let bar = ProgressBar::new(limit.unwrap_or(0)).with_style(ProgressStyle::with_template(template)?);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

fn status(keeper: &Keeper, grower: &Grower) -> String {
    match grower.unscored() {
        0 => store::size(&keeper.book),
        count => message("book-grow-scoring", &[("count", &count)]),
    }
}

/// The search of one thread.
struct Searcher {
    analyser: Mutex<Analyser>,
    handle: Handle,
    nodes: u64,
}

impl Searcher {
    /// The table gets about 16 bytes for each node of a search, from 16 to 256 MB.
    fn new(mut analyser: Analyser, nodes: u64) -> Result<Searcher> {
        analyser.set_table_size((nodes >> 16).clamp(16, 256) as usize)?;
        Ok(Searcher { analyser: Mutex::new(analyser), handle: Handle::new(), nodes })
    }

    /// The best `lines` of `moves`, unless the search is stopped.
    fn search(&self, position: &Position, moves: &[Move], lines: usize) -> Option<Vec<SearchedMove>> {
        let request = Request::default().nodes(self.nodes).searchmoves(moves).multipv(lines);
        let mut analyser = self.analyser.lock().expect("a panic ends the growth");
        let analysis = analyser.analyse(position, &request, &self.handle, |_| {});
        (!self.handle.is_stopped()).then(|| analysis.exact_lines().iter().filter_map(searched_move).collect())
    }
}

fn searched_move(line: &Line) -> Option<SearchedMove> {
    let score =
        line.centipawns().or(line.mate_plies().map(|plies| plies.signum() * i32::from(WIN) - plies))?;
    Some(SearchedMove { mv: line.head()?, reply: line.moves().get(1).copied(), score, depth: line.depth() })
}

/// Reads a time such as `8h` or `1h30m`. A bare number is seconds, as in the other commands.
fn long_duration(text: &str) -> Result<Duration, Refusal> {
    let part = |text: &str| match (text.strip_suffix('h'), text.strip_suffix('m')) {
        (Some(hours), _) => options::duration(hours).map(|time| time * 3600),
        (_, Some(minutes)) => options::duration(minutes).map(|time| time * 60),
        _ => options::duration(text),
    };
    let parts = || text.split_inclusive(['h', 'm']).map(part).sum::<Result<Duration, _>>();
    let time = options::duration(text).or_else(|_| parts()).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| Refusal::new("book-expected-time", &[]))
}

/// Reads `I/N`. Copies are numbered from 1 or from 0, so copy N is copy 0.
fn share(text: &str) -> Result<(u32, u32), Refusal> {
    let numbers = text
        .split_once('/')
        .and_then(|(copy, copies)| Some((copy.parse::<u32>().ok()?, copies.parse().ok()?)));
    let numbers = numbers.filter(|&(copy, copies)| copy <= copies && copies > 0);
    numbers
        .map(|(copy, copies)| (copy % copies, copies))
        .ok_or_else(|| Refusal::new("book-expected-share", &[]))
}
