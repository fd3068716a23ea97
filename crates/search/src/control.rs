//! Steering a search from outside.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::TimeControl;

/// Where a search reads the time. A test can give it one that needs no waiting.
pub trait Clock: Send + Sync {
    /// The time since any fixed moment. It never decreases.
    fn now(&self) -> Duration;
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}

struct Shared {
    clock: Box<dyn Clock>,
    stopped: AtomicBool,
    /// The player's clock, and when it began to run.
    running: OnceLock<(TimeControl, Duration)>,
}

/// A handle on one search. Its clones steer the same search, from any thread.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::Evaluation;
/// use yomisuji_search::{Control, Engine, Limits};
///
/// let (mut engine, control) = (Engine::new(Evaluation::default()), Control::new());
/// let report = engine.search(&Position::startpos(), &Limits::default(), &control, |report| {
///     if report.depth() == 5 {
///         control.stop();
///     }
/// });
/// assert_eq!(report.depth(), 5);
/// ```
#[derive(Clone)]
pub struct Control(Arc<Shared>);

impl Control {
    /// A handle for a search on the system's clock.
    pub fn new() -> Control {
        Control::with_clock(Instant::now())
    }

    /// A handle for a search that reads the time from `clock`.
    pub fn with_clock(clock: impl Clock + 'static) -> Control {
        Control(Arc::new(Shared {
            clock: Box::new(clock),
            stopped: AtomicBool::new(false),
            running: OnceLock::new(),
        }))
    }

    /// Ends the search as soon as it has a line, even if it has not begun yet.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Starts the player's clock now, before the search or during it, as a ponder hit does. Only the first
    /// call counts, and only if the limits set no time.
    pub fn start_clock(&self, time: TimeControl) {
        self.0.running.get_or_init(|| (time, self.now()));
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    pub(crate) fn now(&self) -> Duration {
        self.0.clock.now()
    }

    pub(crate) fn running_clock(&self) -> Option<(TimeControl, Duration)> {
        self.0.running.get().copied()
    }
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}
