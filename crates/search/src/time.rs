//! How much of the clock a move gets.

use std::time::Duration;

use crate::params::Params;

/// Longer than any game, and short enough for sums not to overflow.
const FOREVER: Duration = Duration::from_secs(1 << 40);

/// One player's clock. Every part is 0 unless it is set.
///
/// ```
/// use std::time::Duration;
///
/// let fischer = yomisuji_search::TimeControl::default()
///     .remaining(Duration::from_secs(300))
///     .increment(Duration::from_secs(10))
///     .delay(Duration::from_millis(30));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TimeControl {
    remaining: Duration,
    increment: Duration,
    byoyomi: Duration,
    delay: Duration,
}

impl TimeControl {
    /// The main time left, without this move's increment.
    pub fn remaining(self, time: Duration) -> TimeControl {
        TimeControl { remaining: time.min(FOREVER), ..self }
    }

    /// What is added before each move, this one included.
    pub fn increment(self, time: Duration) -> TimeControl {
        TimeControl { increment: time.min(FOREVER), ..self }
    }

    /// What each move may take once the main time is gone. What is not used is lost.
    pub fn byoyomi(self, time: Duration) -> TimeControl {
        TimeControl { byoyomi: time.min(FOREVER), ..self }
    }

    /// What each move loses on its way to the referee.
    pub fn delay(self, time: Duration) -> TimeControl {
        TimeControl { delay: time.min(FOREVER), ..self }
    }

    pub(crate) fn budget(self, move_number: u32, params: &Params) -> Budget {
        let main = self.remaining + self.increment;
        let all = (main + self.byoyomi).saturating_sub(self.delay);
        if main <= self.byoyomi && self.increment.is_zero() {
            return Budget { target: None, deadline: all };
        }
        // With nothing to fall back on, the time must last a long game.
        let sudden_death = self.increment.is_zero() && self.byoyomi.is_zero();
        let fewest =
            if sudden_death { params.sudden_death_moves() } else { params.fewest_moves_left() } as u32;
        let moves_left = ((params.game_plies() as u32).saturating_sub(move_number) / 2).max(fewest);

        let each_move = self.remaining / moves_left + self.increment + self.byoyomi;
        let share = each_move.saturating_sub(self.delay).max(each_move / 4);
        let most = (self.remaining / 4 + self.increment + self.byoyomi).min(share * params.overrun() as u32);
        // A quarter of the increment is kept in hand, so that an empty clock fills up again.
        let deadline = most.min(all.saturating_sub(self.increment / 4));
        Budget { target: Some(share.min(deadline) * params.target_percent() as u32 / 100), deadline }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// After this long an ordinary search starts no iteration. There is none if time saved is lost.
    pub(crate) target: Option<Duration>,
    /// After this long the search is cut off.
    pub(crate) deadline: Duration,
}

/// What the latest iterations tell of how hard the position is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Difficulty {
    /// Changes of best move and fail-highs that did not hold; each counts half as much an iteration later.
    pub(crate) doubt: f64,
    pub(crate) stable_iterations: u32,
    /// How far the score has fallen below its recent average, in centipawns.
    pub(crate) fall: i32,
    /// The best move's share of the nodes.
    pub(crate) best_share: f64,
    pub(crate) forced: bool,
}

impl Difficulty {
    /// What to multiply the target by.
    pub(crate) fn factor(self, params: &Params) -> f64 {
        let percent = |value: i32| f64::from(value) / 100.0;
        if self.forced {
            return percent(params.forced_percent());
        }
        let doubt = 1.0 + percent(params.doubt_percent()) * self.doubt.min(2.0);
        let stability =
            1.0 + percent(params.stability_percent()) * (4.0 - f64::from(self.stable_iterations.min(8)));
        let fall = 1.0 + (f64::from(self.fall) / f64::from(params.fall_scale())).clamp(-0.2, 0.6);
        let rivals = 1.0 + percent(params.share_percent()) * (0.65 - self.best_share);
        doubt * stability * fall * rivals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn byoyomi_is_used_to_the_end() {
        let time = TimeControl::default().byoyomi(ms(1000)).delay(ms(30));
        assert_eq!(time.budget(50, &Params::default()), Budget { target: None, deadline: ms(970) });
    }

    #[test]
    fn a_player_who_always_overruns_still_lasts() {
        for (main, increment, byoyomi) in [(10_000, 100, 0), (0, 100, 0), (60_000, 0, 0), (5000, 0, 100)] {
            let mut remaining = ms(main);
            for number in (1..if increment + byoyomi == 0 { 60 } else { 500 }).step_by(2) {
                let time =
                    TimeControl::default().remaining(remaining).increment(ms(increment)).byoyomi(ms(byoyomi));
                let used = time.delay(ms(30)).budget(number, &Params::default()).deadline + ms(30);
                assert!(used <= remaining + ms(increment + byoyomi), "move {number} of {time:?}");
                remaining = (remaining + ms(increment)).saturating_sub(used);
            }
        }
    }

    #[test]
    fn doubt_and_a_falling_score_buy_time() {
        let (calm, params) = (
            Difficulty { stable_iterations: 8, best_share: 0.9, ..Difficulty::default() },
            Params::default(),
        );
        assert!(calm.factor(&params) < 1.0);
        assert!(Difficulty { doubt: 1.0, ..calm }.factor(&params) > calm.factor(&params));
        assert!(Difficulty { fall: 100, ..calm }.factor(&params) > calm.factor(&params));
    }
}
