//! Analysts on several threads. Each takes whole jobs, which scales better than sharing a search.

use std::sync::Mutex;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use yomisuji_eval::Evaluation;
use yomisuji_review::{Analyst, Effort, Job, Pass, Review, Reviewer};

use crate::terminal::plain;
use crate::terminal::words::words;

/// The search recurses on the thread that calls it.
const STACK: usize = 16 << 20;

pub struct Team {
    pool: ThreadPool,
    /// One for each thread of the pool.
    analysts: Vec<Mutex<Analyst>>,
}

impl Team {
    pub fn new(threads: usize, evaluation: &Evaluation, effort: Effort) -> Result<Team> {
        let analysts = (0..threads).map(|_| Analyst::new(evaluation.clone(), effort).map(Mutex::new));
        let analysts = analysts.collect::<Result<_, _>>()?;
        Ok(Team { pool: ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build()?, analysts })
    }

    /// Does all of a reviewer's jobs, under a progress bar with the game's name.
    pub fn review(&self, reviewer: Reviewer, name: &str) -> Result<Review> {
        let style = ProgressStyle::with_template("{prefix} {msg} {wide_bar} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(0)
            .with_style(style)
            .with_prefix(plain(name))
            .with_finish(ProgressFinish::AndClear);
        let work = |job: &Job| {
            let analyst = &self.analysts[rayon::current_thread_index().expect("jobs run in the pool")];
            analyst.lock().expect("a panic ends the review").work(job)
        };
        reviewer.run(|jobs| {
            bar.inc_length(jobs.len() as u64);
            bar.set_message(words().get(match jobs[0].pass() {
                Pass::Survey => "review-survey",
                Pass::Compare => "review-compare",
                _ => "review-confirm",
            }));
            Ok(self
                .pool
                .install(|| jobs.par_iter().with_max_len(1).map(work).inspect(|_| bar.inc(1)).collect()))
        })
    }
}
