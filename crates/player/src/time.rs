//! The player's clock, which the search and the mate solver share.

use std::time::Duration;

use yomisuji_search::TimeControl;

/// For a rough idea of what a move will take, the main time is taken to last this many.
const MOVES_LEFT: u32 = 40;
/// One part in this many of a move's time is kept from the search, to check the move that it ends on.
const LAST_CHECK_SHARE: u32 = 100;

/// A player's clock, and how to spend it. By default there is no time at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Time {
    /// The main time left, without this move's increment.
    pub remaining: Duration,
    /// What is added before each move, this one included.
    pub increment: Duration,
    /// What each move may take once the main time is gone.
    pub byoyomi: Duration,
    /// The moves, this one included, that the main time must last.
    pub moves_to_go: Option<u32>,
    /// What a move usually loses on its way to the referee.
    pub delay: Duration,
    /// The most that a move may lose on that way. This much of the clock is never spent.
    pub worst_delay: Duration,
    /// The least that a move takes, its delay included, while the clock allows it.
    pub minimum: Duration,
    /// The rate at which the main time is spent, in per cent of the usual.
    pub slow_mover: u32,
}

impl Default for Time {
    fn default() -> Time {
        Time::per_move(Duration::ZERO)
    }
}

impl From<Duration> for Time {
    fn from(time: Duration) -> Time {
        Time::per_move(time)
    }
}

impl Time {
    /// A fixed time for the move.
    pub fn per_move(time: Duration) -> Time {
        Time {
            remaining: Duration::ZERO,
            increment: Duration::ZERO,
            byoyomi: time,
            moves_to_go: None,
            delay: Duration::ZERO,
            worst_delay: Duration::ZERO,
            minimum: Duration::ZERO,
            slow_mover: 100,
        }
    }

    /// The longest that the move can take without losing on time.
    pub fn available(&self) -> Duration {
        self.with_main_time(self.remaining).saturating_sub(self.delay.max(self.worst_delay))
    }

    /// Roughly what the move will take.
    pub(crate) fn planned(&self) -> Duration {
        self.with_main_time(self.remaining / MOVES_LEFT).min(self.available())
    }

    fn with_main_time(&self, main: Duration) -> Duration {
        main.saturating_add(self.increment).saturating_add(self.byoyomi)
    }

    /// The clock for a search that starts when `spent` of the move's time is gone.
    pub(crate) fn for_search(&self, spent: Duration) -> TimeControl {
        // The margin for the worst delay is needed once, so it costs each move only if no main time holds it.
        let margin = self.worst_delay.saturating_sub(self.delay);
        let lost = self.delay.saturating_add(spent);
        let kept = margin.saturating_sub(self.remaining).saturating_add(self.planned() / LAST_CHECK_SHARE);
        let control = TimeControl::default()
            .remaining(self.remaining.saturating_sub(margin))
            .increment(self.increment)
            .byoyomi(self.byoyomi)
            .delay(lost.saturating_add(kept))
            .minimum(self.minimum.saturating_sub(lost))
            .slow_mover(self.slow_mover);
        self.moves_to_go.into_iter().fold(control, TimeControl::moves_to_go)
    }
}
