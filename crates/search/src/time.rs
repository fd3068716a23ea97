//! Time management: how much of the clock a move gets.

use std::time::Duration;

use crate::params::Params;

/// Longer than any game, and short enough for sums not to overflow.
const FOREVER: Duration = Duration::from_secs(1 << 40);
/// For a rough idea of what a move will take, the main time is taken to last this many moves.
const MOVES_LEFT: u32 = 40;

/// One player's clock, and how to spend it. By default there is no time at all.
///
/// ```
/// use std::time::Duration;
///
/// let mut fischer = yomisuji_search::TimeControl::default();
/// fischer.remaining = Duration::from_secs(300);
/// fischer.increment = Duration::from_secs(10);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// The main time left, without this move's increment.
    pub remaining: Duration,
    /// What is added before each move, this one included.
    pub increment: Duration,
    /// What each move may take once the main time is gone. What is not used is lost.
    pub byoyomi: Duration,
    /// The moves, this one included, that the main time must last. After them it is filled again.
    pub moves_to_go: Option<u32>,
    /// What a move usually loses on its way to the referee.
    pub delay: Duration,
    /// The most that a move may lose on that way. This much of the clock is never spent.
    pub worst_delay: Duration,
    /// The least that a move takes, its delay included, while the clock allows it.
    pub minimum: Duration,
    /// The rate at which the main time is spent, in per cent of the usual, from 1 to 1,000.
    pub slow_mover: u32,
}

impl Default for TimeControl {
    fn default() -> TimeControl {
        TimeControl::from(Duration::ZERO)
    }
}

/// A fixed time for the move.
impl From<Duration> for TimeControl {
    fn from(time: Duration) -> TimeControl {
        TimeControl {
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
}

impl TimeControl {
    /// The longest that the move can take without losing on time.
    pub fn available(&self) -> Duration {
        self.with_main_time(self.remaining).saturating_sub(self.delay.max(self.worst_delay))
    }

    /// Roughly what the move will take.
    pub fn planned(&self) -> Duration {
        self.with_main_time(self.remaining / MOVES_LEFT).min(self.available())
    }

    fn with_main_time(&self, main: Duration) -> Duration {
        main.saturating_add(self.increment).saturating_add(self.byoyomi)
    }

    pub(crate) fn time_limits(self, move_number: u32, params: &Params) -> TimeLimits {
        let [remaining, increment, byoyomi] =
            [self.remaining, self.increment, self.byoyomi].map(|time| time.min(FOREVER));
        // The margin for the worst delay is needed once, so it costs each move only if no main time holds it.
        let margin = self.worst_delay.saturating_sub(self.delay);
        let delay = self.delay.saturating_add(margin.saturating_sub(remaining));
        let remaining = remaining.saturating_sub(margin);
        let minimum = self.minimum.min(FOREVER).saturating_sub(self.delay);
        let all = (remaining + increment + byoyomi).saturating_sub(delay);
        if remaining <= byoyomi && increment.is_zero() {
            return TimeLimits { minimum: all, soft: None, hard: all };
        }
        // With nothing to fall back on, the time must last a long game.
        let sudden_death = increment.is_zero() && byoyomi.is_zero();
        let fewest = if sudden_death { params.sudden_death_moves() } else { params.min_moves_left() } as u32;
        let moves_left = ((params.game_plies() as u32).saturating_sub(move_number) / 2).max(fewest);
        let moves_left =
            self.moves_to_go.map_or(moves_left, |moves| moves_left.min(moves.max(1).saturating_add(1)));

        let each_move = remaining / moves_left * self.slow_mover.clamp(1, 1000) / 100 + increment + byoyomi;
        let share = each_move.saturating_sub(delay).max(each_move / 4);
        let at_stake = remaining * params.hard_limit_percent() as u32 / 100;
        let most = (at_stake + increment + byoyomi).min(share * params.hard_limit_ratio() as u32);
        // A quarter of the increment is kept in hand, so that an empty clock fills up again.
        let hard = most.max(minimum).min(all.saturating_sub(increment / 4));
        let soft = share.min(hard) * params.soft_limit_percent() as u32 / 100;
        TimeLimits { minimum, soft: Some(soft), hard }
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

    fn clock(remaining: u64, increment: u64, byoyomi: u64) -> TimeControl {
        TimeControl { remaining: ms(remaining), increment: ms(increment), ..ms(byoyomi).into() }
    }

    #[test]
    fn byoyomi_is_used_to_the_end() {
        let time = TimeControl { delay: ms(30), ..clock(0, 0, 1000) };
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
                let time = TimeControl { remaining, delay: ms(30), ..clock(0, increment, byoyomi) };
                let used = time.time_limits(number, &Params::default()).hard + ms(30);
                assert!(used <= remaining + ms(increment + byoyomi), "move {number} of {time:?}");
                remaining = (remaining + ms(increment)).saturating_sub(used);
            }
        }
    }

    #[test]
    fn a_hard_move_may_take_most_of_a_short_clock() {
        let time = clock(10_000, 2000, 0);
        assert_eq!(time.time_limits(120, &Params::default()).hard, ms(8000));
    }

    #[test]
    fn a_later_move_gets_more_of_the_same_clock() {
        let limits = |number| clock(60_000, 0, 0).time_limits(number, &Params::default());
        assert!(limits(60).soft > limits(10).soft && limits(60).hard > limits(10).hard);
    }

    #[test]
    fn the_settings_move_the_limits_but_never_past_the_clock() {
        let limits = |time: TimeControl| time.time_limits(30, &Params::default());
        let time = clock(60_000, 0, 0);
        assert!(limits(TimeControl { slow_mover: 50, ..time }).soft < limits(time).soft);
        assert!(limits(TimeControl { moves_to_go: Some(5), ..time }).soft > limits(time).soft);
        assert!(limits(TimeControl { minimum: ms(20_000), ..time }).hard >= ms(20_000));
        for greedy in [
            TimeControl { slow_mover: 1000, ..time },
            TimeControl { moves_to_go: Some(0), ..time },
            TimeControl { minimum: ms(90_000), ..time },
        ] {
            assert!(limits(TimeControl { delay: ms(30), ..greedy }).hard <= ms(59_970), "{greedy:?}");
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
