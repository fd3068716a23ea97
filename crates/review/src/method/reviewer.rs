//! The course of a review: which jobs are left, and the result so far.

use std::sync::Arc;

use yomisuji_board::Position;
use yomisuji_record::Record;

use super::job::{Comparison, Finding, Found, Job, Look, Pass, Suspect, Task};
use super::proof;
use super::verdict::Evidence;
use crate::error::Error;
use crate::review::Review;
use crate::turn::Turn;

/// The survey walks backwards through stretches of this many positions, each with one table. They are fixed, and
/// not one to a thread, so that the result does not depend on the threads.
const STRETCH: usize = 10;
/// What a search gets in the first two passes, as a multiple of the effort.
const SURVEY_SHARE: f64 = 0.2;
const COMPARE_SHARE: f64 = 0.33;
/// The moves to be confirmed divide this much for each move of the game among them, within these limits.
const CONFIRM_POOL: f64 = 0.6;
const LEAST_CONFIRM_SHARE: f64 = 0.75;
const MOST_CONFIRM_SHARE: f64 = 8.0;
/// Where more than one move in so many is to be confirmed, most are real mistakes and use their whole share, so the
/// pool shrinks.
const CROWDED_SPACING: f64 = 6.0;

/// What a search gets in the last pass, if `suspects` of a game's `moves` are to be confirmed.
fn confirm_share(suspects: usize, moves: usize) -> f64 {
    let pool = CONFIRM_POOL * moves as f64 * (moves as f64 / suspects as f64 / CROWDED_SPACING).min(1.0);
    (pool / suspects as f64).clamp(LEAST_CONFIRM_SHARE, MOST_CONFIRM_SHARE)
}

/// Grades one game, by handing out [`Job`]s in rounds. It searches nothing, and starts no thread.
///
/// The jobs of a round can be done in any order, and at once. For a game on one thread there is
/// [`Analyst::review`](crate::Analyst::review).
///
/// ```
/// use yomisuji_review::{Analyst, Effort, Reviewer};
///
/// let mut analyst = Analyst::new(Default::default(), Effort::Nodes(2000))?;
/// let mut reviewer = Reviewer::new("startpos moves 7g7f 3c3d 8h5e".parse()?)?;
/// while let jobs @ [_, ..] = &reviewer.jobs()[..] {
///     println!("{:?}: {} jobs", jobs[0].pass(), jobs.len());
///     jobs.iter().for_each(|job| reviewer.accept(analyst.work(job)));
/// }
/// assert!(reviewer.review().is_some_and(|review| review.turns()[2].grade().is_some()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reviewer {
    record: Record,
    game: Arc<Position>,
    /// One for each position.
    looks: Vec<Option<Look>>,
    /// One for each move.
    comparisons: Vec<Option<Comparison>>,
    /// It is settled when the first moves come to be confirmed, so that all are searched alike.
    confirm_share: Option<f64>,
}

impl Reviewer {
    /// Starts to review a record's main line.
    ///
    /// # Errors
    /// If that has no legal move.
    pub fn new(record: Record) -> Result<Reviewer, Error> {
        let plies = record.plies();
        if plies == 0 {
            return Err(Error::NoMoves);
        }
        let (looks, comparisons) = (vec![None; plies + 1], vec![None; plies]);
        Ok(Reviewer {
            game: Arc::new(record.last_position()),
            record,
            looks,
            comparisons,
            confirm_share: None,
        })
    }

    /// Has `work` do each round's jobs, and returns the review.
    ///
    /// # Errors
    /// The first that `work` returns, which is how to cancel.
    pub fn run<E>(mut self, mut work: impl FnMut(&[Job]) -> Result<Vec<Finding>, E>) -> Result<Review, E> {
        while let jobs @ [_, ..] = &self.jobs()[..] {
            work(jobs)?.into_iter().for_each(|finding| self.accept(finding));
        }
        Ok(self.review().expect("with no job left, every position has been surveyed"))
    }

    /// The jobs of the next round, which are of one [`Pass`]. There are none when the review is complete. For the
    /// result to be repeatable, accept all of their findings before asking again.
    pub fn jobs(&mut self) -> Vec<Job> {
        let job = |pass, share, task| Job { game: Arc::clone(&self.game), pass, share, task };
        let Some(judged) = self.judge() else {
            let starts = (0..self.looks.len()).step_by(STRETCH).filter(|&start| self.looks[start].is_none());
            let stretch = |start: usize| Task::Look(start..self.looks.len().min(start + STRETCH));
            return starts.map(|start| job(Pass::Survey, SURVEY_SHARE, stretch(start))).collect();
        };
        let Some(pass) = judged.iter().filter_map(|&(_, needs)| needs).min() else { return Vec::new() };
        let indices: Vec<usize> = (0..judged.len()).filter(|&index| judged[index].1 == Some(pass)).collect();
        let share = match pass {
            Pass::Confirm => *self.confirm_share.get_or_insert(confirm_share(indices.len(), judged.len())),
            _ => COMPARE_SHARE,
        };
        let suspect = |index: usize| Suspect {
            index,
            mate: self.looks[index].as_ref().and_then(|look| look.mate.clone()),
            hindsight: judged[index].0.after.clone(),
        };
        indices.into_iter().map(|index| job(pass, share, Task::Compare(Box::new(suspect(index))))).collect()
    }

    /// Takes in the result of one of its jobs.
    ///
    /// # Panics
    /// Perhaps, if the job was another reviewer's.
    pub fn accept(&mut self, finding: Finding) {
        match finding.0 {
            Found::Looks(looks) => {
                looks.into_iter().for_each(|(ply, look)| self.looks[ply] = Some(look));
                proof::hand_on(&mut self.looks, &Vec::from_iter(self.game.moves()));
            }
            Found::Comparison(index, comparison) => self.comparisons[index] = Some(*comparison),
        }
    }

    /// The review so far, once the survey is done. A move has no grade until it is confirmed.
    pub fn review(&self) -> Option<Review> {
        let turns = self.judge()?.into_iter().map(|(turn, _)| turn).collect();
        Some(Review { record: self.record.clone(), turns, file: None, game: None })
    }

    /// What the survey has made of each position so far.
    #[cfg(feature = "site")]
    pub(crate) fn surveyed(&self) -> impl Iterator<Item = Option<&crate::Variation>> {
        self.looks.iter().map(|look| look.as_ref().map(|look| &look.line))
    }

    /// Each move as it stands, with the comparison that it has yet to face.
    fn judge(&self) -> Option<Vec<(Turn, Option<Pass>)>> {
        let looks: Vec<&Look> = self.looks.iter().map(Option::as_ref).collect::<Option<_>>()?;
        let comparison = |index: usize| self.comparisons[index].as_ref();
        let nodes = self.record.main_line().map(|id| &self.record[id]);
        let moves: Vec<_> = nodes.filter_map(|node| Some((node.mv()?, node.time()))).collect();
        let start = self.record.start();

        let mut after =
            comparison(moves.len() - 1).map_or(&looks[moves.len()].line, |last| &last.after).clone();
        let mut judged = Vec::new();
        for (index, &(played, time)) in moves.iter().enumerate().rev() {
            let side = if index % 2 == 0 { start.side_to_move() } else { !start.side_to_move() };
            let previous = index.checked_sub(1).and_then(comparison);
            let evidence =
                Evidence { side, played, look: looks[index], previous, comparison: comparison(index) };
            let verdict = evidence.verdict(after);
            after = verdict.best.clone();
            let turn = Turn {
                ply: index + 1,
                number: start.move_number() + index as u32,
                side,
                played,
                time,
                agrees: verdict.agrees,
                best: verdict.best,
                after: verdict.after,
                missed_mate: verdict.missed_mate,
                threat: looks[index + 1].threat.clone(),
                also_good: verdict.also_good,
            };
            judged.push((turn, verdict.needs));
        }
        judged.reverse();
        Some(judged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_full_of_mistakes_is_given_no_more_than_another() {
        let total = |suspects: usize| suspects as f64 * confirm_share(suspects, 120);
        assert_eq!([1, 12, 20, 40].map(|suspects| total(suspects).round()), [8.0, 72.0, 72.0, 36.0]);
        assert!((1..=90).all(|suspects| total(suspects).round() <= 72.0));
    }
}
