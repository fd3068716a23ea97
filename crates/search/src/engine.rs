//! The engine: what lasts from one search to the next, and the threads of each.

use rayon_core::ThreadPool;
use yomisuji_board::{Cpu, Position};
use yomisuji_eval::Evaluator;

use crate::correction::CorrectionHistory;
use crate::memory::{self, MEGABYTE};
use crate::params::Params;
use crate::transposition::TranspositionTable;
use crate::worker::{Deepened, Shared, ThreadData, Worker};
use crate::{Control, Limits, Line, Report, ResourceError, threads, vote};

const MAX_THREADS: usize = 1024;
const DEFAULT_TABLE_MEGABYTES: usize = 16;

/// A search with its table, its histories and its evaluator. Engines share nothing with one another.
///
/// It is the alpha-beta search alone, which can miss a long mate. `yomisuji_player::Analyser` runs it with the mate
/// solver beside it.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::Evaluation;
/// use yomisuji_search::{Control, Engine, Limits};
///
/// let mut engine = Engine::new(Evaluation::default());
/// engine.set_threads(2)?;
/// let limits = Limits::default().depth(6).multipv(3);
/// let report = engine.search(&Position::startpos(), &limits, &Control::new(), |_| {});
/// assert_eq!(report.lines().len(), 3);
/// # Ok::<(), yomisuji_search::ResourceError>(())
/// ```
pub struct Engine<E> {
    tt: TranspositionTable,
    corrections: CorrectionHistory,
    /// One for each thread, the caller's first.
    threads: Vec<ThreadData<E>>,
    /// The threads other than the caller's, if there are any.
    pool: Option<ThreadPool>,
    params: Params,
    cpu: Cpu,
}

impl<E: Evaluator + Clone> Engine<E> {
    /// An engine with one thread and a table of 16 MB.
    ///
    /// # Panics
    /// If there is not even the memory for that.
    pub fn new(evaluator: E) -> Engine<E> {
        let tt = TranspositionTable::new(DEFAULT_TABLE_MEGABYTES).expect("memory for the smallest engine");
        let thread = ThreadData::new(evaluator).expect("memory for the smallest engine");
        Engine {
            tt,
            corrections: CorrectionHistory::new(),
            threads: vec![thread],
            pool: None,
            params: Params::default(),
            cpu: Cpu::best(),
        }
    }

    /// Searches on this many threads, from 1 to 1,024. Each has a clone of the evaluator, and about 10 MB. The
    /// caller's thread is one of them, and the others sleep between searches.
    ///
    /// # Errors
    /// If the number is out of range, or the system lacks the memory or the threads. Nothing changes then.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(ResourceError::Threads);
        }
        let megabytes = |threads: usize| threads * ThreadData::<E>::BYTES.div_ceil(MEGABYTE);
        memory::check_room(megabytes(self.threads.len()), megabytes(threads))?;
        let one_more = |_| {
            threads::check_headroom().ok()?;
            ThreadData::new(self.threads[0].evaluator.clone())
        };
        let more: Option<Vec<_>> = (self.threads.len()..threads).map(one_more).collect();
        let more = more.ok_or(ResourceError::Memory(megabytes(threads)))?;
        if threads != self.threads.len() {
            self.pool = threads::pool(threads - 1).map_err(|_| ResourceError::ThreadsRefused(threads))?;
        }
        self.threads.extend(more);
        self.threads.truncate(threads);
        Ok(())
    }

    /// Replaces the transposition table with an empty one, unless it has this size already.
    ///
    /// # Errors
    /// If the size is 0 or the memory is not there. The old table is then kept.
    #[doc(alias = "Hash", alias = "USI_Hash")]
    pub fn set_table_size(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        if megabytes == self.tt.megabytes() { Ok(()) } else { self.tt.resize(megabytes) }
    }

    /// Replaces the evaluator, and forgets what was learned with the old one.
    pub fn set_evaluator(&mut self, evaluator: E) {
        self.threads.iter_mut().for_each(|thread| thread.evaluator = evaluator.clone());
        self.clear();
    }

    /// Runs the search's own code on this kernel instead of the best. The results are the same.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.cpu = cpu;
    }

    /// The constants of the search, for tuning.
    #[cfg(feature = "tune")]
    pub fn params_mut(&mut self) -> &mut Params {
        &mut self.params
    }

    /// Forgets every earlier search. From here, one thread with a limit of depth or nodes is deterministic.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.corrections.clear();
        self.threads.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches until a limit is reached, `control` stops it, or searching on can change nothing.
    ///
    /// `progress` is called on this thread after each iteration, and when a long one fails high or low. Its
    /// last call has the lines that are returned. In an optimised build the search needs up to 512 KB of
    /// this thread's stack.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let (main, helpers) = self.lazy_smp(position, limits, control, &mut progress);
        // Ranked lines, and a line of a given depth, are the main thread's.
        let voters = if limits.extra_lines == 0 && limits.depth.is_none() { &helpers[..] } else { &[] };
        let mut report = main.report;
        let elected = vote::overrule(&report.lines[0], main.completed, voters, &self.params);
        let is_news = main.interrupted || elected.is_some();
        if let Some(line) = elected {
            report.replace_line(line);
        }
        if is_news {
            progress(&report);
        }
        report
    }

    /// Lazy SMP: every thread searches the same position until the main one ends. Returns the main thread's result,
    /// and the best line of each helper that has one.
    fn lazy_smp(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> (Deepened, Vec<Line>) {
        self.tt.new_search();
        let shared = &Shared::new(&self.tt, &self.corrections, limits, control, &self.params, self.cpu);
        let (main, helpers) = self.threads.split_first_mut().expect("an engine has a thread");
        let mut main = Worker::new(main, shared, position, 0);
        let Some(pool) = &self.pool else { return (main.deepen(progress), Vec::new()) };
        let mut lines = vec![None; helpers.len()];
        let deepened = pool.in_place_scope(|scope| {
            // The helpers must end even if the evaluator or `progress` panics.
            let _finish = shared.finish_on_drop();
            for ((helper, line), id) in helpers.iter_mut().zip(&mut lines).zip(1..) {
                scope.spawn(move |_| {
                    let deepened = Worker::new(helper, shared, position, id).deepen(&mut |_| {});
                    *line = deepened.report.lines.into_iter().next();
                });
            }
            main.deepen(progress)
        });
        (deepened, lines.into_iter().flatten().collect())
    }
}

/// Compiles the search for the usual evaluator here. Debug builds share generic code between crates, so that
/// spares every crate above, and every test, from compiling it again for each kernel.
#[cfg(debug_assertions)]
#[used]
static SHARED_SEARCH: fn(&mut Engine<yomisuji_eval::Evaluation>, &Position) -> Report =
    |engine, position| engine.search(position, &Limits::default(), &Control::new(), |_| {});

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use yomisuji_eval::Handwritten;

    use super::*;

    /// Gives every position within `depth` plies an entry of random bits, often with another one's move.
    fn poison(tt: &TranspositionTable, position: &mut Position, depth: u32, rng: &mut StdRng) {
        let moves = position.legal_moves();
        for &mv in moves.iter().filter(|_| depth > 0) {
            position.make(mv);
            let stray = u64::from(moves.choose(rng).unwrap().to_bits());
            let word = if rng.random() { rng.random() } else { rng.random::<u64>() << 16 | stray };
            tt.store_word(position.key(), word);
            poison(tt, position, depth - 1, rng);
            position.unmake();
        }
    }

    #[test]
    fn a_corrupt_table_yields_only_legal_lines() {
        let (mut rng, mut position) = (StdRng::seed_from_u64(1), Position::startpos());
        let mut engine = Engine::new(Handwritten::default());
        for _ in 0..150 {
            engine.clear();
            engine.tt.store_word(position.key(), rng.random());
            poison(&engine.tt, &mut position, 2, &mut rng);
            let limits = Limits::default().nodes(5000).multipv(2);
            engine.search(&position, &limits, &Control::new(), |report| {
                for line in report.lines() {
                    let mut after = position.clone();
                    assert!(
                        line.moves().iter().all(|&mv| after.play(mv).is_ok()),
                        "{line:?} in {position:?}"
                    );
                }
            });
            match position.legal_moves().choose(&mut rng) {
                Some(&mv) => _ = position.make(mv),
                None => position = Position::startpos(),
            }
        }
    }
}
