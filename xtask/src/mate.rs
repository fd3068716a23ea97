//! Solving files of mate problems beside a peer, with every answer checked.

mod solvers;
mod tally;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use yomisuji_arena::Setting;
use yomisuji_mate::{Framing, Problem};
use yomisuji_record::{Record, Records};

use self::solvers::Contestant;
use self::tally::Tally;

/// The arguments of `mate`.
#[derive(clap::Args)]
pub struct Args {
    /// Files of problems, as `yomisuji mate` reads them. A solution in the file gives the listed length
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Seconds for each problem
    #[arg(long, default_value = "5", value_parser = parse_seconds)]
    time: Duration,
    /// Table size in MB, for the peer too
    #[arg(long, default_value_t = 256)]
    hash: usize,
    /// Stop at the first mate. The peer is told so by its own option
    #[arg(long)]
    any: bool,
    /// Take only the first N problems of each file
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Print every answer, not only the failures
    #[arg(long)]
    each: bool,
    /// A USI mate solver, which takes each problem in turn with ours, on one thread
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// An option for the peer
    #[arg(long, value_name = "NAME=VALUE", requires = "peer")]
    peer_option: Vec<Setting>,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(text.parse()?)?;
    ensure!((0.001..=86_400.0).contains(&time.as_secs_f64()), "expected from 0.001 to 86400 seconds");
    Ok(time)
}

fn read(path: &Path) -> Result<Vec<Problem>> {
    let problem = |record: Result<_, _>| {
        let problem = Problem::read(Record::last_position(&record?), Framing::default())?;
        ensure!(!problem.defender_starts(), "the defender starts, and the peer is set up for the attacker");
        Ok(problem)
    };
    let records = Records::read(File::open(path)?)?.zip(1..);
    records.map(|(record, number)| problem(record).with_context(|| format!("problem {number}"))).collect()
}

pub fn run(args: Args) -> Result<()> {
    let read = |path: &PathBuf| read(path).with_context(|| format!("cannot read {}", path.display()));
    let files = args.files.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut contestants = vec![Contestant::ours(args.hash, args.any)?];
    if let Some(path) = &args.peer {
        contestants.push(Contestant::theirs(path, args.hash, &args.peer_option)?);
    }

    let mut totals = vec![Tally::default(); contestants.len()];
    for (path, mut problems) in args.files.iter().zip(files) {
        problems.truncate(args.first.unwrap_or(usize::MAX));
        println!("{}", path.display());
        let tallies = solve_all(&problems, &mut contestants, &args)?;
        tally::print(&contestants, &tallies);
        totals.iter_mut().zip(&tallies).for_each(|(total, tally)| total.merge(tally));
    }
    if args.files.len() > 1 {
        println!("all files");
        tally::print(&contestants, &totals);
    }
    let [.., wrong] = totals[0].counts;
    ensure!(wrong == 0, "{wrong} of our answers are wrong");
    Ok(())
}

/// Gives each problem to every contestant in turn, so that a busy machine slows them alike.
fn solve_all(problems: &[Problem], contestants: &mut [Contestant], args: &Args) -> Result<Vec<Tally>> {
    let mut tallies = vec![Tally::default(); contestants.len()];
    let bar = ProgressBar::new(problems.len() as u64);
    for (problem, number) in problems.iter().zip(1..) {
        for (contestant, tally) in contestants.iter_mut().zip(&mut tallies) {
            let (grade, time) = contestant.solve(problem, args.time)?;
            tally.add(&grade, time);
            if args.each || !grade.is_mate() {
                bar.suspend(|| println!("  problem {number}, {}: {grade} in {time:.2?}", contestant.name()));
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(tallies)
}
