//! Spreading seeded jobs over threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::error::{Result, require};

const MAX_THREADS: usize = 1024;

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn check_threads(threads: usize) -> Result<()> {
    require((1..=MAX_THREADS).contains(&threads), "the number of threads must be from 1 to 1024")
}

/// What random numbers are for. Each purpose has its own, so one seed can serve them all.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    SelfPlay,
    Duel,
    Weights,
    Shuffle,
    Starts,
}

/// The random numbers of one job.
pub(crate) fn rng_for(purpose: Purpose, seed: u64, job: u64) -> StdRng {
    StdRng::from_seed(bytemuck::cast([purpose as u64, seed, job, 0].map(u64::to_le_bytes)))
}

/// One worker for each thread.
pub(crate) fn start<W>(threads: usize, worker: impl Fn() -> Result<W>) -> Result<Vec<W>> {
    (0..threads).map(|_| worker()).collect()
}

/// Does the jobs, which are in rising order, and gives their results in that order.
pub(crate) fn map<W: Send, R: Send>(
    workers: &mut [W],
    jobs: &[u32],
    work: impl Fn(&mut W, u32) -> R + Sync,
) -> Vec<R> {
    let mut results = BTreeMap::new();
    let keep = |(job, result)| {
        results.insert(job, result);
        Ok(())
    };
    share(workers, jobs, |worker, job| (job, work(worker, job)), keep).expect("keeping a result cannot fail");
    results.into_values().collect()
}

/// Does each job on one of the workers, a thread each, and hands the results to `collect` as they come.
pub(crate) fn share<W: Send, R: Send>(
    workers: &mut [W],
    jobs: &[u32],
    work: impl Fn(&mut W, u32) -> R + Sync,
    collect: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(workers.len());
        for worker in workers {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                while let Some(&job) = jobs.get(next.fetch_add(1, Ordering::Relaxed))
                    && sender.send(work(worker, job)).is_ok()
                {}
            });
        }
        drop(sender);
        results.into_iter().try_for_each(collect)
    })
}

/// Calls `work` on every item, on up to `threads` threads. This one does `first` before it joins in.
pub(crate) fn for_each<T: Send>(
    items: &mut [T],
    threads: usize,
    first: impl FnOnce(),
    work: impl Fn(&mut T) + Sync,
) {
    let (helpers, queue) = (items.len().min(threads - 1), Mutex::new(items.iter_mut()));
    let drain = || std::iter::from_fn(|| queue.lock().ok()?.next()).for_each(&work);
    thread::scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(drain);
        }
        first();
        drain();
    });
}
