//! A collection of problems: each thread takes the next one, and the results come out in order.

use std::collections::HashMap;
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
use super::source::Entry;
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

/// What the summary counts, in its order. Each has a message whose id starts with `mate-tally-`.
const TALLIES: [&str; 9] =
    ["mate", "no-mate", "unknown", "failed", "other-length", "sound", "unsound", "unsettled", "not-started"];

impl Batch<'_> {
    pub fn run(&self, problems: usize, entries: impl Iterator<Item = Entry> + Send) -> Result<()> {
        let megabytes = self.args.hash;
        let threads = self.args.threads.unwrap_or_else(options::cores);
        let room = available_memory().map_or(usize::MAX, |bytes| (bytes >> 20) as usize / megabytes.max(1));
        let solvers = (0..threads.min(problems).min(room).max(1)).map(|_| Solver::new(megabytes));
        let solvers = solvers.collect::<Result<Vec<_>, _>>()?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(problems as u64).with_style(style).with_finish(ProgressFinish::AndClear);

        let (threads, mut started, mut counts) = (solvers.len(), 0, HashMap::new());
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
            ParallelMapBuilder::new(entries.take_while(|_| !self.is_stopped()))
                .threads(threads)
                .buffer_size(READ_AHEAD)
                .with_scoped(scope, solve)
                .flatten()
                .try_for_each(|(text, tallies)| {
                    started += 1;
                    tallies.into_iter().for_each(|tally| *counts.entry(tally).or_insert(0) += 1);
                    bar.suspend(|| terminal::print(text))
                })
                // The scope waits for the problems that were read ahead, and nobody would see their results.
                .inspect_err(|_| self.stop.store(true, Ordering::Relaxed))
        })?;
        counts.insert("not-started", problems - started);
        drop(bar);
        self.summarize(problems, &counts)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn solve(&self, solver: &mut Solver, entry: Entry) -> (String, Vec<&'static str>) {
        let (args, output, name) = (self.args, self.output.as_ref(), entry.name.as_deref());
        let report = entry.content.and_then(|(problem, source)| {
            let write = output.map(|output| output.prepare(&entry.stem, &problem, source)).transpose()?;
            let report = solver.study(&problem, &args.study(), &args.limits(), self.stop, |_| {});
            write.map(|write| write(&report)).transpose()?;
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
        (text, report.as_ref().map_or(vec!["failed"], tallies))
    }

    fn summarize(&self, problems: usize, counts: &HashMap<&str, usize>) -> Result<()> {
        let count = |tally: &str| counts.get(tally).copied().unwrap_or(0);
        let part = |tally| message(&format!("mate-tally-{tally}"), &[("count", &count(tally))]);
        let parts = TALLIES.into_iter().filter(|tally| count(tally) > 0).map(part);
        let tallies = Vec::from_iter(parts).join(&message("summary-separator", &[]));
        let summary = message("mate-summary", &[("problems", &problems), ("tallies", &tallies)]);
        match self.args.json {
            true => terminal::note(summary),
            false => terminal::print(summary)?,
        }
        if self.is_stopped() {
            interrupt::exit();
        }
        let failed = count("failed");
        ensure!(failed == 0, message("mate-failures", &[("failures", &failed), ("problems", &problems)]));
        Ok(())
    }
}

fn tallies(report: &Report) -> Vec<&'static str> {
    let answer = match report.solution().answer() {
        Answer::Mate(_) => "mate",
        Answer::NoMate => "no-mate",
        Answer::Unknown(_) => "unknown",
    };
    let differs = report.authors_solution().is_some_and(|(comparison, _)| {
        !matches!(comparison, Comparison::Same | Comparison::AsLong | Comparison::Unknown)
    });
    let check = report.audit().map(|audit| match audit.is_sound() {
        Some(true) => "sound",
        Some(false) => "unsound",
        None => "unsettled",
    });
    [Some(answer), differs.then_some("other-length"), check].into_iter().flatten().collect()
}
