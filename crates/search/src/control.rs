//! Steering a search from outside.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use yomisuji_platform::Instant;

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
    running: RwLock<Option<(TimeControl, Duration)>>,
}

/// A stop handle. Its clones steer the same search, from any thread.
///
/// A stop lasts, so that one handle can cancel a whole batch: every later search that is given it ends at
/// depth 1. [Reset](Self::reset) it to search again.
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
/// assert!(report.depth() == 5 && control.is_stopped());
///
/// control.reset();
/// let report = engine.search(&Position::startpos(), &Limits::default().depth(7), &control, |_| {});
/// assert_eq!(report.depth(), 7);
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
            running: RwLock::new(None),
        }))
    }

    /// Ends the search as soon as it has a line, even if it has not begun yet.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Starts the player's clock now, before the search or during it, as a ponder hit does. Only the first
    /// call counts, and only if the limits set no time.
    pub fn start_clock(&self, time: TimeControl) {
        self.0.running.write().unwrap_or_else(PoisonError::into_inner).get_or_insert((time, self.now()));
    }

    /// Undoes [`stop`](Self::stop) and [`start_clock`](Self::start_clock), for the next search.
    pub fn reset(&self) {
        *self.0.running.write().unwrap_or_else(PoisonError::into_inner) = None;
        self.0.stopped.store(false, Relaxed);
    }

    /// Whether it has been stopped, and not reset since.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// The time by this handle's clock.
    pub fn now(&self) -> Duration {
        self.0.clock.now()
    }

    pub(crate) fn running_clock(&self) -> Option<(TimeControl, Duration)> {
        *self.0.running.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}
