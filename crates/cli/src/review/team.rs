//! Analysts on several threads. Each takes whole jobs, which scales better than sharing a search.

use std::sync::Mutex;
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use yomisuji_eval::Evaluation;
use yomisuji_review::{Analyst, Effort, Finding, Job, Pass, Review, Reviewer};

use crate::terminal::plain;
use crate::terminal::words::words;

/// The search recurses on the thread that calls it.
const STACK: usize = 16 << 20;

pub struct Team(Vec<Analyst>);

impl Team {
    pub fn new(threads: usize, evaluation: &Evaluation, effort: Effort) -> Result<Team> {
        Ok(Team((0..threads).map(|_| Analyst::new(evaluation.clone(), effort)).collect::<Result<_, _>>()?))
    }

    /// Does all of a reviewer's jobs, under a progress bar with the game's name.
    pub fn review(&mut self, reviewer: Reviewer, name: &str) -> Result<Review> {
        let style = ProgressStyle::with_template("{prefix} {msg} {wide_bar} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(0)
            .with_style(style)
            .with_prefix(plain(name))
            .with_finish(ProgressFinish::AndClear);
        reviewer.run(|jobs| {
            bar.inc_length(jobs.len() as u64);
            bar.set_message(words().get(match jobs[0].pass() {
                Pass::Survey => "review-survey",
                Pass::Compare => "review-compare",
                _ => "review-confirm",
            }));
            self.work(jobs, &bar)
        })
    }

    fn work(&mut self, jobs: &[Job], bar: &ProgressBar) -> Result<Vec<Finding>> {
        let queue = Mutex::new(jobs.iter());
        let share = |analyst: &mut Analyst| -> Vec<Finding> {
            let jobs = std::iter::from_fn(|| queue.lock().ok()?.next());
            jobs.map(|job| analyst.work(job)).inspect(|_| bar.inc(1)).collect()
        };
        thread::scope(|scope| {
            let spawn =
                |analyst| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || share(analyst));
            let threads = self.0.iter_mut().take(jobs.len()).map(spawn).collect::<Result<Vec<_>, _>>()?;
            let joined = threads.into_iter().map(|thread| thread.join());
            Ok(joined
                .flat_map(|share| share.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect())
        })
    }
}
