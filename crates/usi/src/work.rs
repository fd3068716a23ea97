//! The work that a `go` asks for, on a thread of its own.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use yomisuji_board::{Cpu, Position};
use yomisuji_mate::Reason;
use yomisuji_search::{Control, Ending, Limits, Report};

use crate::reply::{Answer, Reply};
use crate::resources::Searchers;

/// Several times what the deepest search needs without optimisation. Only the part used takes memory.
const STACK: usize = 16 << 20;
/// A script may send its next command without waiting for a count, so a short one is never cut off.
const PERFT_GRACE: Duration = Duration::from_secs(2);
/// The deepest count that is over too soon to need stopping.
const PERFT_UNSTOPPED_DEPTH: u32 = 3;

pub(crate) enum Job {
    Search { limits: Limits, resign_value: Option<i32> },
    Mate { time: Duration, megabytes: i32 },
    Perft { depth: u32, cpu: Cpu },
}

/// The means to end a job of any kind, or to start its clock.
#[derive(Clone, Default)]
pub(crate) struct Reins {
    pub(crate) control: Control,
    stopped: Arc<AtomicBool>,
}

impl Reins {
    pub(crate) fn stop(&self) {
        self.control.stop();
        self.stopped.store(true, Relaxed);
    }
}

pub(crate) struct Order {
    pub(crate) job: Job,
    pub(crate) position: Position,
    pub(crate) searchers: Box<Searchers>,
    pub(crate) reins: Reins,
}

/// What the thread sends back.
pub(crate) enum News {
    Progress(Reply),
    Done(Box<Searchers>, Answer),
    Panicked(Box<dyn std::any::Any + Send>),
}

/// Starts the thread. It takes one order at a time, and ends when the sender is dropped.
pub(crate) fn spawn(deliver: impl Fn(News) + Send + 'static) -> io::Result<Sender<Order>> {
    let (sender, orders): (Sender<Order>, Receiver<Order>) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || {
        for mut order in orders {
            let run = std::panic::AssertUnwindSafe(|| order.run(&|reply| deliver(News::Progress(reply))));
            deliver(match std::panic::catch_unwind(run) {
                Ok(answer) => News::Done(order.searchers, answer),
                Err(panic) => News::Panicked(panic),
            });
        }
    })?;
    Ok(sender)
}

impl Order {
    fn run(&mut self, say: &dyn Fn(Reply)) -> Answer {
        match &self.job {
            Job::Search { limits, resign_value } => {
                let progress = |report: &Report| say(Reply::Lines(report.clone()));
                let report =
                    self.searchers.engine.search(&self.position, limits, &self.reins.control, progress);
                choose(&report, *resign_value)
            }
            &Job::Mate { time, megabytes } => self.solve(time, megabytes, say).unwrap_or_else(|cause| {
                say(Reply::Notice(cause));
                Answer::MateTimeout
            }),
            &Job::Perft { depth, cpu } => Answer::Perft(self.divide(depth, cpu, say)),
        }
    }

    fn solve(&mut self, time: Duration, megabytes: i32, say: &dyn Fn(Reply)) -> Result<Answer, String> {
        let limits = yomisuji_mate::Limits::default().time(time);
        let solution = self.searchers.solver(megabytes)?.solve(
            &self.position,
            &limits,
            &self.reins.stopped,
            |progress| {
                say(Reply::MateProgress(progress.clone()));
            },
        );
        match solution.answer() {
            yomisuji_mate::Answer::Mate(mate) => {
                let proof = if mate.is_shortest() { "proved" } else { "not proved" };
                say(Reply::Notice(format!("mate in {}, {proof} to be the shortest", mate.moves().len())));
                Ok(Answer::Mate(mate.moves().to_vec()))
            }
            yomisuji_mate::Answer::NoMate => Ok(Answer::NoMate),
            yomisuji_mate::Answer::Unknown(Reason::Time | Reason::Stopped) => Ok(Answer::MateTimeout),
            yomisuji_mate::Answer::Unknown(reason) => Err(format!("the solver gave up: {reason:?}")),
        }
    }

    /// Counts the leaves, and tells how many are under each move.
    fn divide(&mut self, depth: u32, cpu: Cpu, say: &dyn Fn(Reply)) -> Option<u64> {
        let started = Instant::now();
        let abandoned = || self.reins.stopped.load(Relaxed) && started.elapsed() > PERFT_GRACE;
        let mut total = 0;
        for &mv in &self.position.legal_moves() {
            self.position.make(mv);
            let leaves = count(&mut self.position, depth - 1, cpu, &abandoned)?;
            self.position.unmake();
            say(Reply::Text(format!("{mv}: {leaves}")));
            total += leaves;
        }
        Some(total)
    }
}

fn count(position: &mut Position, depth: u32, cpu: Cpu, abandoned: &dyn Fn() -> bool) -> Option<u64> {
    if abandoned() {
        return None;
    } else if depth <= PERFT_UNSTOPPED_DEPTH {
        position.set_cpu(cpu);
        return Some(position.perft(depth));
    }
    position.legal_moves().iter().try_fold(0, |total, &mv| {
        position.make(mv);
        let leaves = count(position, depth - 1, cpu, abandoned)?;
        position.unmake();
        Some(total + leaves)
    })
}

fn choose(report: &Report, resign_value: Option<i32>) -> Answer {
    let line = &report.lines()[0];
    // A forced loss counts as the lowest evaluation.
    let forced_loss =
        line.score().mate_plies().filter(|&plies| plies <= 0).map(|_| -yomisuji_eval::MAX_CENTIPAWNS);
    let hopeless = line
        .score()
        .centipawns()
        .or(forced_loss)
        .zip(resign_value)
        .is_some_and(|(score, limit)| score <= -limit);
    match line.moves() {
        [] if line.ending() == Some(Ending::Declaration) => Answer::Declare,
        [best, rest @ ..] if !hopeless => Answer::BestMove { best: *best, ponder: rest.first().copied() },
        _ => Answer::Resign,
    }
}
