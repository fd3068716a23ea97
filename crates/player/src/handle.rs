//! Stopping an analyser or a player from outside while it thinks.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use yomisuji_platform::Instant;
use yomisuji_search::{Clock, Control};

use crate::TimeControl;

/// One part in this many of a move's time is kept from the search, to check the move that it ends on.
const LAST_CHECK_SHARE: u32 = 100;

/// The way to stop an [`Analyser`](crate::Analyser) or a [`Player`](crate::Player) before its limits do. Its clones
/// steer the same work, from any thread or from the progress callback.
///
/// Until it is stopped, one handle can serve many calls, one after another. A stop lasts, so that it cancels a whole batch: every later
/// call that is given the handle returns almost at once. A handle can also start the clock late, as a ponder hit does.
#[derive(Clone)]
pub struct Handle(Arc<Shared>);

struct Shared {
    /// The search's own handle. The player stops it too, when the solver overrules the search.
    search: Control,
    stopped: AtomicBool,
    /// Stopped, or on the clock: the end of any work that was begun with no limit of time.
    hurried: AtomicBool,
    /// The player's clock, and when it began to run. The lock also orders the changes to `search`.
    running: Mutex<Option<(TimeControl, Duration)>>,
}

impl Handle {
    /// A handle on the platform's clock.
    pub fn new() -> Handle {
        Handle::with_clock(Instant::now())
    }

    /// A handle that reads the time from `clock`.
    pub fn with_clock(clock: impl Clock + 'static) -> Handle {
        let (stopped, hurried, running) = Default::default();
        Handle(Arc::new(Shared { search: Control::with_clock(clock), stopped, hurried, running }))
    }

    /// Ends the work as soon as it has a result to give. The handle stays stopped, so make a new one for later work.
    pub fn stop(&self) {
        let _order = self.running();
        self.0.stopped.store(true, Relaxed);
        self.0.hurried.store(true, Relaxed);
        self.0.search.stop();
    }

    /// Starts the clock now, before the thinking or during it. Only the first call for a move counts.
    pub fn start_clock(&self, time: TimeControl) {
        let mut running = self.running();
        running.get_or_insert((time, self.now()));
        self.0.hurried.store(true, Relaxed);
        self.0.search.start_clock(for_search(time, Duration::ZERO));
    }

    /// The flag that [`stop`](Self::stop) sets, for other work that should end with it.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.0.stopped
    }

    /// Whether it has been stopped.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    pub(crate) fn hurry_flag(&self) -> &AtomicBool {
        &self.0.hurried
    }

    pub(crate) fn now(&self) -> Duration {
        self.0.search.now()
    }

    /// The clock, if it runs, and how much longer the move may take at the very most.
    pub(crate) fn time_left(&self) -> Option<(TimeControl, Duration)> {
        self.running().map(|(time, start)| (time, time.available().saturating_sub(self.now() - start)))
    }

    pub(crate) fn search(&self) -> &Control {
        &self.0.search
    }

    /// Readies the search's handle for another search of the same move, on what is left of the clock.
    pub(crate) fn resume_search(&self) {
        let running = self.running();
        if !self.is_stopped() {
            self.0.search.reset();
        }
        if let Some((time, start)) = *running {
            self.0.search.start_clock(for_search(time, self.now() - start));
        }
    }

    /// Gives back the time that has been spent on this move.
    pub(crate) fn restart_clock(&self) {
        if let Some((_, start)) = &mut *self.running() {
            *start = self.now();
        }
        self.resume_search();
    }

    /// Forgets the clock of the work that has just ended, and that the solver stopped its search.
    pub(crate) fn release(&self) {
        let mut running = self.running();
        *running = None;
        if !self.is_stopped() {
            self.0.hurried.store(false, Relaxed);
            self.0.search.reset();
        }
    }

    fn running(&self) -> MutexGuard<'_, Option<(TimeControl, Duration)>> {
        self.0.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The clock for a search that starts when `spent` of the move's time is gone.
fn for_search(mut time: TimeControl, spent: Duration) -> TimeControl {
    let kept = time.planned() / LAST_CHECK_SHARE;
    let lost = spent.saturating_add(kept);
    // The check may end at once, so the minimum does not count on it.
    time.minimum = time.minimum.saturating_add(kept);
    time.delay = time.delay.saturating_add(lost);
    time.worst_delay = time.worst_delay.saturating_add(lost);
    time
}

impl Default for Handle {
    fn default() -> Handle {
        Handle::new()
    }
}
