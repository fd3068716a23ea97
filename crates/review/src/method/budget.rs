//! What the main searches of a job get, as a multiple of the analyst's effort.

use super::job::Task;

const SURVEY_SHARE: f64 = 0.2;
const COMPARE_SHARE: f64 = 0.4;
const TENSE_COMPARE_SHARE: f64 = 1.0;
/// The moves to be confirmed divide this much for each move of the game among them, within these limits.
const CONFIRM_POOL: f64 = 0.4;
const LEAST_CONFIRM_SHARE: f64 = 1.25;
const MOST_CONFIRM_SHARE: f64 = 8.0;

/// The shares of one game's jobs.
#[derive(Debug)]
pub(super) struct Budget {
    moves: usize,
    /// The share of a confirmation. It is fixed when the first moves come to be confirmed, so that all are searched alike.
    confirm_share: Option<f64>,
}

impl Budget {
    pub(super) fn new(moves: usize) -> Budget {
        Budget { moves, confirm_share: None }
    }

    /// The share for a task that is one of `tasks` in its round.
    pub(super) fn share(&mut self, task: &Task, tasks: usize) -> f64 {
        match task {
            Task::Look(_) => SURVEY_SHARE,
            Task::Compare(candidate) if candidate.is_tense => TENSE_COMPARE_SHARE,
            Task::Compare(_) | Task::Backup(_) | Task::Praise(_) => COMPARE_SHARE,
            Task::Practice(_) => 1.0,
            Task::Confirm(confirmation) => {
                let share = *self.confirm_share.get_or_insert(confirm_share(tasks, self.moves));
                if confirmation.is_plain { LEAST_CONFIRM_SHARE } else { share }
            }
        }
    }
}

fn confirm_share(confirmations: usize, moves: usize) -> f64 {
    (CONFIRM_POOL * moves as f64 / confirmations as f64).clamp(LEAST_CONFIRM_SHARE, MOST_CONFIRM_SHARE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_full_of_mistakes_is_given_no_more_than_another() {
        let total = |confirmations: usize| (confirmations as f64 * confirm_share(confirmations, 120)).round();
        assert_eq!([1, 10, 20, 32].map(total), [8.0, 48.0, 48.0, 48.0]);
        assert!((1..=38).all(|confirmations| total(confirmations) <= 48.0));
        assert_eq!(total(80), 100.0, "past that, each still gets the least share");
    }
}
