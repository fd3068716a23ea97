//! The course of a review: which jobs are left, and the result so far.

use std::sync::Arc;

use yomisuji_board::Position;
use yomisuji_record::Record;

use super::budget::Budget;
use super::job::{Comparison, Finding, Found, Job, Look, Task};
use super::proof;
use super::verdict::Evidence;
use crate::error::Error;
use crate::review::Review;
use crate::turn::Turn;

/// The survey walks backwards through stretches of this many positions, each with one table. They are fixed, and
/// not one to a thread, so that the result does not depend on the threads.
const STRETCH: usize = 10;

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
    budget: Budget,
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
            budget: Budget::new(plies),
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

    /// The jobs of the next round, which are of one [`Pass`](crate::Pass). There are none when the review is
    /// complete. For the result to be repeatable, accept all of their findings before asking again.
    pub fn jobs(&mut self) -> Vec<Job> {
        let tasks = self.tasks();
        let count = tasks.len();
        let job = |task| Job { game: Arc::clone(&self.game), share: self.budget.share(&task, count), task };
        tasks.into_iter().map(job).collect()
    }

    /// Takes in the result of one of its jobs.
    ///
    /// # Panics
    /// Perhaps, if the job was another reviewer's.
    pub fn accept(&mut self, finding: Finding) {
        match finding.0 {
            Found::Looks(looks) => {
                looks.into_iter().for_each(|(ply, look)| self.looks[ply] = Some(look));
                if let Some(mut looks) = self.looks.iter_mut().map(Option::as_mut).collect::<Option<Vec<_>>>()
                {
                    proof::hand_on(&mut looks, &Vec::from_iter(self.game.moves()));
                }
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

    /// What is left of the earliest pass that has work.
    fn tasks(&self) -> Vec<Task> {
        let Some(judged) = self.judge() else {
            let starts = (0..self.looks.len()).step_by(STRETCH).filter(|&start| self.looks[start].is_none());
            return starts.map(|start| Task::Look(start..self.looks.len().min(start + STRETCH))).collect();
        };
        let mut tasks: Vec<Task> = judged.into_iter().filter_map(|(_, needs)| needs).collect();
        let earliest = tasks.iter().map(Task::pass).min();
        tasks.retain(|task| Some(task.pass()) == earliest);
        tasks
    }

    /// Each move as it stands, with the test that it has yet to face.
    fn judge(&self) -> Option<Vec<(Turn, Option<Task>)>> {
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
            let evidence = Evidence {
                index,
                side,
                played,
                look: looks[index],
                next_look: looks[index + 1],
                previous: index.checked_sub(1).and_then(comparison),
                comparison: comparison(index),
                reply: judged.last().map(|(reply, _)| reply),
            };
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
