//! Analysts on several threads. Each takes whole positions, which scales better than sharing one.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;
use indicatif::ProgressBar;
use yomisuji_eval::Evaluation;

use super::analyst::{Analyst, Effort};

/// The search recurses on the thread that calls it.
const STACK: usize = 16 << 20;

pub struct Team(Vec<Analyst>);

impl Team {
    pub fn new(threads: usize, evaluation: &Evaluation, effort: Effort) -> Result<Team> {
        (0..threads).map(|_| Analyst::new(evaluation.clone(), effort)).collect::<Result<_>>().map(Team)
    }

    /// The result of `work` for each number below `count`, in order.
    pub fn map<T: Send>(
        &mut self,
        count: usize,
        bar: &ProgressBar,
        work: impl Fn(&mut Analyst, usize) -> T + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let share = |analyst: &mut Analyst| -> Vec<(usize, T)> {
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&job| job < count);
            jobs.map(|job| (job, work(analyst, job))).inspect(|_| bar.inc(1)).collect()
        };
        let mut results = thread::scope(|scope| -> Result<Vec<(usize, T)>> {
            let spawn =
                |analyst| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || share(analyst));
            let threads = self.0.iter_mut().map(spawn).collect::<Result<Vec<_>, _>>()?;
            let joined = threads.into_iter().map(|thread| thread.join());
            Ok(joined
                .flat_map(|share| share.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect())
        })?;
        results.sort_by_key(|&(job, _)| job);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
