//! Time management: how much of the clock a move gets.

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
    minimum: Duration,
    moves_to_go: Option<u32>,
    /// In per cent.
    slow_mover: Option<u32>,
}

/// A fixed time for the move.
impl From<Duration> for TimeControl {
    fn from(time: Duration) -> TimeControl {
        TimeControl::default().byoyomi(time)
    }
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

    /// The least that a move takes while the clock allows it.
    #[doc(alias = "MinimumThinkingTime")]
    pub fn minimum(self, time: Duration) -> TimeControl {
        TimeControl { minimum: time.min(FOREVER), ..self }
    }

    /// The moves, this one included, that the main time must last. After them it is filled again.
    #[doc(alias = "movestogo")]
    pub fn moves_to_go(self, moves: u32) -> TimeControl {
        TimeControl { moves_to_go: Some(moves.max(1)), ..self }
    }

    /// Spends the main time at this percentage of the usual rate, from 1 to 1,000.
    #[doc(alias = "SlowMover")]
    pub fn slow_mover(self, percent: u32) -> TimeControl {
        TimeControl { slow_mover: Some(percent.clamp(1, 1000)), ..self }
    }

    pub(crate) fn time_limits(self, move_number: u32, params: &Params) -> TimeLimits {
        let main = self.remaining + self.increment;
        let all = (main + self.byoyomi).saturating_sub(self.delay);
        if main <= self.byoyomi && self.increment.is_zero() {
            return TimeLimits { minimum: all, soft: None, hard: all };
        }
        // With nothing to fall back on, the time must last a long game.
        let sudden_death = self.increment.is_zero() && self.byoyomi.is_zero();
        let fewest = if sudden_death { params.sudden_death_moves() } else { params.min_moves_left() } as u32;
        let moves_left = ((params.game_plies() as u32).saturating_sub(move_number) / 2).max(fewest);
        let moves_left = self.moves_to_go.map_or(moves_left, |moves| moves_left.min(moves.saturating_add(1)));

        let each_move = self.remaining / moves_left * self.slow_mover.unwrap_or(100) / 100
            + self.increment
            + self.byoyomi;
        let share = each_move.saturating_sub(self.delay).max(each_move / 4);
        let at_stake = self.remaining * params.hard_limit_percent() as u32 / 100;
        let most = (at_stake + self.increment + self.byoyomi).min(share * params.hard_limit_ratio() as u32);
        // A quarter of the increment is kept in hand, so that an empty clock fills up again.
        let hard = most.max(self.minimum).min(all.saturating_sub(self.increment / 4));
        let soft = share.min(hard) * params.soft_limit_percent() as u32 / 100;
        TimeLimits { minimum: self.minimum, soft: Some(soft), hard }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeLimits {
    /// However easy the position, the soft limit is no less.
    pub(crate) minimum: Duration,
    /// The soft limit: after this long an ordinary search starts no iteration. There is none if time saved is lost.
    pub(crate) soft: Option<Duration>,
    /// The hard limit: after this long the search is cut off.
    pub(crate) hard: Duration,
}

/// What the latest iterations tell of how hard the position is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Difficulty {
    /// The instability: changes of best move, and fail-highs that did not hold. Each counts half as much
    /// an iteration later.
    pub(crate) best_move_changes: f64,
    pub(crate) stable_iterations: u32,
    /// How far the score has fallen below its recent average, in centipawns.
    pub(crate) falling_eval: i32,
    /// The best move's share of the nodes.
    pub(crate) best_move_nodes: f64,
    pub(crate) single_move: bool,
}

impl Difficulty {
    /// What to multiply the soft limit by.
    pub(crate) fn factor(self, params: &Params) -> f64 {
        let percent = |value: i32| f64::from(value) / 100.0;
        if self.single_move {
            return percent(params.single_move_percent());
        }
        let instability = 1.0 + percent(params.instability_percent()) * self.best_move_changes.min(2.0);
        let stability =
            1.0 + percent(params.stability_percent()) * (4.0 - f64::from(self.stable_iterations.min(8)));
        let falling_eval =
            1.0 + (f64::from(self.falling_eval) / f64::from(params.falling_eval_scale())).clamp(-0.2, 0.6);
        let rivals = 1.0 + percent(params.node_fraction_percent()) * (0.65 - self.best_move_nodes);
        instability * stability * falling_eval * rivals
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
        assert_eq!(
            time.time_limits(50, &Params::default()),
            TimeLimits { minimum: ms(970), soft: None, hard: ms(970) }
        );
    }

    #[test]
    fn a_player_who_always_overruns_still_lasts() {
        for (main, increment, byoyomi) in [(10_000, 100, 0), (0, 100, 0), (60_000, 0, 0), (5000, 0, 100)] {
            let mut remaining = ms(main);
            for number in (1..if increment + byoyomi == 0 { 60 } else { 500 }).step_by(2) {
                let time =
                    TimeControl::default().remaining(remaining).increment(ms(increment)).byoyomi(ms(byoyomi));
                let used = time.delay(ms(30)).time_limits(number, &Params::default()).hard + ms(30);
                assert!(used <= remaining + ms(increment + byoyomi), "move {number} of {time:?}");
                remaining = (remaining + ms(increment)).saturating_sub(used);
            }
        }
    }

    #[test]
    fn a_hard_move_may_take_most_of_a_short_clock() {
        let time = TimeControl::default().remaining(ms(10_000)).increment(ms(2000));
        assert_eq!(time.time_limits(120, &Params::default()).hard, ms(8000));
    }

    #[test]
    fn a_later_move_gets_more_of_the_same_clock() {
        let limits =
            |number| TimeControl::default().remaining(ms(60_000)).time_limits(number, &Params::default());
        assert!(limits(60).soft > limits(10).soft && limits(60).hard > limits(10).hard);
    }

    #[test]
    fn the_settings_move_the_limits_but_never_past_the_clock() {
        let limits = |time: TimeControl| time.time_limits(30, &Params::default());
        let time = TimeControl::default().remaining(ms(60_000));
        assert!(limits(time.slow_mover(50)).soft < limits(time).soft);
        assert!(limits(time.moves_to_go(5)).soft > limits(time).soft);
        assert!(limits(time.minimum(ms(20_000))).hard >= ms(20_000));
        for greedy in [time.slow_mover(1000), time.moves_to_go(0), time.minimum(ms(90_000))] {
            assert!(limits(greedy.delay(ms(30))).hard <= ms(59_970), "{greedy:?}");
        }
    }

    #[test]
    fn instability_and_a_falling_score_buy_time() {
        let (calm, params) = (
            Difficulty { stable_iterations: 8, best_move_nodes: 0.9, ..Difficulty::default() },
            Params::default(),
        );
        assert!(calm.factor(&params) < 1.0);
        assert!(Difficulty { best_move_changes: 1.0, ..calm }.factor(&params) > calm.factor(&params));
        assert!(Difficulty { falling_eval: 100, ..calm }.factor(&params) > calm.factor(&params));
    }
}
