//! From the times of a `go` to the clock of one side.

use std::time::Duration;

use yomisuji_board::Color;
use yomisuji_player::TimeControl;

use crate::protocol::Clocks;

/// The clock of `side`, or `None` if no time at all was given. `manner` has the delays, and how to spend it.
pub(crate) fn of(clocks: Clocks, side: Color, manner: TimeControl) -> Option<TimeControl> {
    let has_clock = Clocks { move_time: None, moves_to_go: None, ..clocks } != Clocks::default();
    let main = clocks.main[side.index()].unwrap_or(0);
    let [remaining, overdrawn] = [main, -main].map(|time| Duration::from_millis(time.max(0) as u64));
    let mut time = manner;
    time.increment = clocks.increment[side.index()].unwrap_or_default().saturating_sub(overdrawn);
    // GUIs add the increment to the time that they send, and shogitest has added it already. Nothing tells
    // them apart, so a time that could hold the increment is taken to. With a GUI that leaves one unspent.
    time.remaining = remaining.checked_sub(time.increment).unwrap_or(remaining);
    time.byoyomi = clocks.byoyomi.unwrap_or_default();
    time.moves_to_go = clocks.moves_to_go.filter(|&moves| moves > 0);

    match clocks.move_time {
        Some(fixed) if has_clock => Some(TimeControl::from(fixed.min(time.available()))),
        Some(fixed) => Some(TimeControl::from(fixed)),
        None => has_clock.then_some(time),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::PartialGo;

    fn time(text: &str, side: Color) -> Option<TimeControl> {
        of(PartialGo::parse(text).go.clocks, side, TimeControl::default())
    }

    fn seconds(text: &str, side: Color) -> Option<[u64; 3]> {
        time(text, side).map(|time| [time.remaining, time.increment, time.byoyomi].map(|part| part.as_secs()))
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let text = "btime 1000 wtime 2000 binc 3000 winc 4000";
        assert_eq!(seconds(text, Color::Black), Some([1, 3, 0]));
        assert_eq!(seconds(text, Color::White), Some([2, 4, 0]));
        assert_eq!(seconds("byoyomi 5000", Color::White), Some([0, 0, 5]));
        assert_eq!(seconds("depth 3 movestogo 5", Color::White), None);
        assert_eq!(time("btime 9 movestogo 5", Color::Black).unwrap().moves_to_go, Some(5));
    }

    #[test]
    fn a_negative_time_is_taken_from_the_increment() {
        assert_eq!(seconds("btime -1000 wtime 0 binc 3000 winc 3000", Color::Black), Some([0, 2, 0]));
    }

    #[test]
    fn a_time_that_may_hold_the_increment_is_never_overrun() {
        for main in [100, 101, 199, 10_100] {
            let time = time(&format!("btime {main} binc 100"), Color::Black).unwrap();
            assert_eq!(time.available(), Duration::from_millis(main));
        }
    }

    #[test]
    fn a_move_time_never_overruns_the_clock() {
        assert_eq!(seconds("movetime 9000", Color::Black), Some([0, 0, 9]));
        assert_eq!(seconds("movetime 9000 btime 2000 wtime 60000", Color::Black), Some([0, 0, 2]));
    }
}
