//! A collection of problems: each thread takes the next one, and the results come out in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pariter::ParallelMapBuilder;
use serde_json::json;
use yomisuji_mate::{Answer, Comparison, Report, Solver};
use yomisuji_platform::available_memory;

use super::output::Output;
use super::source::{Entry, Source};
use super::{Args, named_json, text};
use crate::terminal::words::message;
use crate::terminal::{self, causes};
use crate::{interrupt, options};

/// How many problems may be in memory at once. The other threads get this far ahead of a hard problem.
const READ_AHEAD: usize = 4096;

pub struct Batch<'a> {
    pub args: &'a Args,
    pub output: Option<Output>,
    pub stop: &'a AtomicBool,
}

/// What the summary counts, in its order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tally {
    Mate,
    NoMate,
    Unknown,
    Failed,
    OtherLength,
    Sound,
    Unsound,
    Unsettled,
}

const TALLY_NAMES: [&str; 8] =
    ["mate", "no-mate", "unknown", "failed", "other-length", "sound", "unsound", "unsettled"];

impl Batch<'_> {
    pub fn run(&self, source: Source) -> Result<()> {
        let (problems, megabytes) = (source.len(), self.args.hash);
        let threads = self.args.threads.unwrap_or_else(options::cores);
        let room = available_memory().map_or(usize::MAX, |bytes| (bytes >> 20) as usize / megabytes.max(1));
        let solvers = (0..threads.min(problems).min(room).max(1)).map(|_| Solver::new(megabytes));
        let solvers = solvers.collect::<Result<Vec<_>, _>>()?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(problems as u64).with_style(style).with_finish(ProgressFinish::AndClear);

        let (threads, mut counts) = (solvers.len(), BTreeMap::new());
        let idle = Mutex::new(solvers);
        let idle = || idle.lock().expect("no thread panics with the lock");
        let solve = |entry| {
            if self.is_stopped() {
                return None;
            }
            let mut solver = idle().pop().expect("each thread has a solver");
            let result = self.solve(&mut solver, entry);
            idle().push(solver);
            bar.inc(1);
            Some(result)
        };
        thread::scope(|scope| {
            ParallelMapBuilder::new(source.entries().take_while(|_| !self.is_stopped()))
                .threads(threads)
                .buffer_size(READ_AHEAD)
                .with_scoped(scope, solve)
                .flatten()
                .try_for_each(|(text, tallies)| {
                    tallies.into_iter().for_each(|tally| *counts.entry(tally).or_insert(0) += 1);
                    bar.suspend(|| terminal::print(text))
                })
                // The scope waits for the problems that were read ahead, and nobody would see their results.
                .inspect_err(|_| self.stop.store(true, Ordering::Relaxed))
        })?;
        drop(bar);
        self.summarize(problems, &counts)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn solve(&self, solver: &mut Solver, entry: Entry) -> (String, Vec<Tally>) {
        let (args, name) = (self.args, entry.name.as_deref());
        let report = entry.content.and_then(|(problem, source)| {
            let file =
                self.output.as_ref().map(|output| output.file(&entry.stem, &problem, &source)).transpose()?;
            let report = solver.study(&problem, &args.study(), &args.limits(), self.stop, |_| {});
            file.map(|file| file.write(&source, &report)).transpose()?;
            Ok(report)
        });
        let text = match &report {
            Ok(report) if args.json => named_json(name, report).to_string(),
            Ok(report) => text::brief(&terminal::plain(name.unwrap_or_default()), report, args.notation),
            Err(error) if args.json => {
                let (format, version, error) = (Report::FORMAT, Report::VERSION, format!("{error:#}"));
                json!({ "format": format, "version": version, "name": name, "answer": "error", "error": error })
                    .to_string()
            }
            Err(error) => terminal::plain(&causes::describe_all(error)),
        };
        (text, report.as_ref().map_or(vec![Tally::Failed], tallies))
    }

    fn summarize(&self, problems: usize, counts: &BTreeMap<Tally, usize>) -> Result<()> {
        let part = |name: &str, count: &usize| message(&format!("mate-tally-{name}"), &[("count", count)]);
        let mut parts =
            Vec::from_iter(counts.iter().map(|(&tally, count)| part(TALLY_NAMES[tally as usize], count)));
        let not_started = problems - counts.range(..=Tally::Failed).map(|(_, count)| count).sum::<usize>();
        parts.extend((not_started > 0).then(|| part("not-started", &not_started)));
        let tallies = parts.join(&message("summary-separator", &[]));
        let summary = message("mate-summary", &[("problems", &problems), ("tallies", &tallies)]);
        match self.args.json {
            true => terminal::note(summary),
            false => terminal::print(summary)?,
        }
        if self.is_stopped() {
            interrupt::exit();
        }
        let failed = counts.get(&Tally::Failed).copied().unwrap_or(0);
        ensure!(failed == 0, message("mate-failures", &[("failures", &failed), ("problems", &problems)]));
        Ok(())
    }
}

fn tallies(report: &Report) -> Vec<Tally> {
    let answer = match report.solution().answer() {
        Answer::Mate(_) => Tally::Mate,
        Answer::NoMate => Tally::NoMate,
        Answer::Unknown(_) => Tally::Unknown,
    };
    let differs = report.authors_solution().is_some_and(|(comparison, _)| {
        !matches!(comparison, Comparison::Same | Comparison::AsLong | Comparison::Unknown)
    });
    let check = report.audit().map(|audit| match audit.is_sound() {
        Some(true) => Tally::Sound,
        Some(false) => Tally::Unsound,
        None => Tally::Unsettled,
    });
    [Some(answer), differs.then_some(Tally::OtherLength), check].into_iter().flatten().collect()
}
