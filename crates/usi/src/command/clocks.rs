//! The times that come with `go` and `ponderhit`.

use std::time::Duration;

use yomisuji_board::Color;
use yomisuji_search::TimeControl;

/// Times in milliseconds, Black's first. A main time can be negative: its increment has been drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clocks {
    pub(super) main: [Option<f64>; 2],
    pub(super) increment: [Option<f64>; 2],
    pub(super) byoyomi: Option<f64>,
    pub(super) move_time: Option<f64>,
}

impl Clocks {
    /// The clock of one side, or `None` if no time at all was given.
    pub(crate) fn of(self, side: Color, delay: Duration) -> Option<TimeControl> {
        let has_clock = Clocks { move_time: None, ..self } != Clocks::default();
        let main = self.main[side.index()].unwrap_or(0.0);
        let increment = self.increment[side.index()].unwrap_or(0.0) + main.min(0.0);
        let (main, increment) = (duration(main), duration(increment));
        let byoyomi = duration(self.byoyomi.unwrap_or(0.0));

        let Some(fixed) = self.move_time.map(duration) else {
            let clock = TimeControl::default().remaining(main).increment(increment).byoyomi(byoyomi);
            return has_clock.then_some(clock.delay(delay));
        };
        let available = (main + increment + byoyomi).saturating_sub(delay);
        Some(TimeControl::default().byoyomi(if has_clock { fixed.min(available) } else { fixed }))
    }
}

/// A negative time is no time, and one of over thirty years is as good as any longer.
pub(super) fn duration(milliseconds: f64) -> Duration {
    Duration::from_secs_f64(milliseconds.clamp(0.0, 1e12) / 1000.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::Go;

    fn clock(text: &str, side: Color) -> Option<TimeControl> {
        Go::parse(text).clocks.of(side, Duration::ZERO)
    }

    fn seconds(main: u64, increment: u64, byoyomi: u64) -> Option<TimeControl> {
        let [main, increment, byoyomi] = [main, increment, byoyomi].map(Duration::from_secs);
        Some(TimeControl::default().remaining(main).increment(increment).byoyomi(byoyomi))
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let text = "btime 1000 wtime 2000 binc 3000 winc 4000";
        assert_eq!(clock(text, Color::Black), seconds(1, 3, 0));
        assert_eq!(clock(text, Color::White), seconds(2, 4, 0));
        assert_eq!(clock("byoyomi 5000", Color::White), seconds(0, 0, 5));
        assert_eq!(clock("depth 3", Color::White), None);
    }

    #[test]
    fn a_negative_time_is_taken_from_the_increment() {
        assert_eq!(clock("btime -1000 wtime 0 binc 3000 winc 3000", Color::Black), seconds(0, 2, 0));
    }

    #[test]
    fn a_move_time_never_overruns_the_clock() {
        assert_eq!(clock("movetime 9000", Color::Black), seconds(0, 0, 9));
        assert_eq!(clock("movetime 9000 btime 2000 wtime 60000", Color::Black), seconds(0, 0, 2));
    }
}
