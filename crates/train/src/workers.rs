//! Spreading seeded jobs over threads.

use std::sync::{Mutex, mpsc};
use std::thread;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result, require};

const MAX_THREADS: usize = 1024;

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn check_threads(threads: usize) -> Result<()> {
    require((1..=MAX_THREADS).contains(&threads), "the number of threads must be from 1 to 1024")
}

/// What random numbers are for. Each purpose has its own stream, so one seed can serve them all.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    SelfPlay,
    Match,
    Weights,
    Shuffle,
    Starts,
}

/// The random numbers of one job.
pub(crate) fn rng_for(purpose: Purpose, seed: u64, job: u64) -> StdRng {
    StdRng::from_seed(bytemuck::cast([purpose as u64, seed, job, 0].map(u64::to_le_bytes)))
}

pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Setting(format!("cannot start {threads} threads: {error}")))
}

/// A pool of threads, each of which keeps a worker from job to job.
pub(crate) struct Workers<W> {
    pool: ThreadPool,
    workers: Vec<Mutex<W>>,
}

impl<W: Send> Workers<W> {
    pub fn new(threads: usize, worker: impl Fn() -> Result<W>) -> Result<Workers<W>> {
        let workers = (0..threads).map(|_| worker().map(Mutex::new)).collect::<Result<_>>()?;
        Ok(Workers { pool: thread_pool(threads)?, workers })
    }

    /// Does the jobs, and gives their results in order.
    pub fn map<J: Sync, R: Send>(&self, jobs: &[J], work: impl Fn(&mut W, &J) -> R + Sync) -> Vec<R> {
        self.pool.install(|| jobs.par_iter().with_max_len(1).map(|job| self.work(job, &work)).collect())
    }

    /// Does the jobs, and hands each result to `collect` on this thread as soon as it is there.
    pub fn for_each<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&mut W, &J) -> R + Sync,
        collect: impl FnMut(R) -> Result<()>,
    ) -> Result<()> {
        let (sender, results) = mpsc::channel();
        self.pool.in_place_scope(|scope| {
            // Sending fails once `collect` has, which ends the work.
            scope.spawn(|_| {
                _ = jobs
                    .iter()
                    .par_bridge()
                    .try_for_each_with(sender, |sender, job| sender.send(self.work(job, &work)))
            });
            results.into_iter().try_for_each(collect)
        })
    }

    fn work<J, R>(&self, job: &J, work: impl Fn(&mut W, &J) -> R) -> R {
        let worker = &self.workers[rayon::current_thread_index().expect("jobs run in the pool")];
        work(&mut worker.lock().expect("no earlier job has panicked"), job)
    }
}
