//! The course of a review: which jobs are left, and the result so far.

use std::sync::Arc;
use std::time::Duration;

use yomisuji_board::{Color, Move, Position};
use yomisuji_coach::is_hard_to_find;
use yomisuji_record::Record;
use yomisuji_search::Line;

use super::backup::Backup;
use super::budget::Budget;
use super::job::{Comparison, Defence, Fall, Finding, Found, Job, Look, Question, Rival, Task};
use super::proof;
use super::verdict::{Evidence, Verdict};
use crate::provenance::Provenance;
use crate::review::{Review, branches};
use crate::turn::{Lesson, Turn};

/// The survey walks backwards through stretches of this many positions, each with one table. They are fixed, and
/// not one to a thread, so that the result does not depend on the threads.
const STRETCH: usize = 10;
/// A move is praised only if it leaves its side this chance of winning, in percent.
const PRAISE_CHANCE: f64 = 40.0;

/// The error of a record whose main line has no move.
#[derive(Debug, thiserror::Error)]
#[error("it has no moves to review")]
pub struct NoMoves;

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
    /// The survey of each position.
    looks: Vec<Option<Look>>,
    /// The moves of the game.
    steps: Vec<Step>,
    budget: Budget,
    /// That of the analysts, once one has answered.
    provenance: Option<Provenance>,
}

/// A move of the game, and what the jobs have found about it.
#[derive(Debug)]
struct Step {
    side: Color,
    played: Move,
    time: Option<Duration>,
    comparison: Option<Comparison>,
    rival: Option<Rival>,
    lesson: Option<Lesson>,
    /// Whether it is the only good move. That is asked only if the move is hard to find.
    is_only_move: Option<bool>,
}

impl Reviewer {
    /// Starts to review a record's main line.
    ///
    /// # Errors
    /// If the main line has no move.
    pub fn new(record: Record) -> Result<Reviewer, NoMoves> {
        let plies = record.plies();
        if plies == 0 {
            return Err(NoMoves);
        }
        let first = record.start().side_to_move();
        let moves = record.main_line().filter_map(|id| Some((record[id].mv()?, record[id].time())));
        let steps = moves
            .zip([first, !first].into_iter().cycle())
            .map(|((played, time), side)| Step {
                side,
                played,
                time,
                comparison: None,
                rival: None,
                lesson: None,
                is_only_move: None,
            })
            .collect();
        let (game, looks) = (Arc::new(record.last_position()), vec![None; plies + 1]);
        Ok(Reviewer { record, game, looks, steps, budget: Budget::new(plies), provenance: None })
    }

    /// A reviewer for each variation (変化) of a record, at any depth. Give their reviews, in this order, to
    /// [`Review::with_variations`].
    pub fn of_variations(record: &Record) -> impl Iterator<Item = Reviewer> {
        branches(record).filter_map(|first| {
            let mut line = Record::new(&record.position_at(record[first].parent()?));
            let moves = Vec::from_iter(record.line_from(first).filter_map(|id| record[id].mv()));
            line.add_line(line.root(), &moves).ok()?;
            Reviewer::new(line).ok()
        })
    }

    /// Calls `work` with the jobs of each round, which must return their findings, and then returns the review.
    ///
    /// # Errors
    /// The first error that `work` returns. Returning one is the way to cancel.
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
    /// It may panic if the job came from another reviewer.
    pub fn accept(&mut self, finding: Finding) {
        self.provenance = Some(finding.1);
        match finding.0 {
            Found::Looks(looks) => {
                looks.into_iter().for_each(|(ply, look)| self.looks[ply] = Some(look));
                if let Some(mut looks) = self.looks.iter_mut().map(Option::as_mut).collect::<Option<Vec<_>>>()
                {
                    proof::hand_on(&mut looks, &Vec::from_iter(self.game.moves()));
                }
            }
            Found::Comparison(index, comparison) => self.steps[index].comparison = Some(*comparison),
            Found::Rival(index, rival) => self.steps[index].rival = Some(rival),
            Found::Lesson(index, lesson) => self.steps[index].lesson = Some(*lesson),
            Found::Praise(index, is_only) => self.steps[index].is_only_move = Some(is_only),
        }
    }

    /// The review so far, once the survey is done. A move has no grade until it is confirmed.
    pub fn review(&self) -> Option<Review> {
        let turns = self.judge()?.into_iter().map(|(turn, _)| turn).collect();
        Some(Review {
            record: self.record.clone(),
            turns,
            provenance: self.provenance.clone()?,
            variations: Vec::new(),
            file: None,
            game: None,
        })
    }

    /// The best line of each position that the survey has reached, for a graph that grows as the jobs are done.
    pub fn surveyed(&self) -> impl Iterator<Item = Option<&Line>> {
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
        let comparison = |index: usize| self.steps[index].comparison.as_ref();
        let plies = self.steps.len();
        let end = comparison(plies - 1).map_or(&looks[plies].line, |last| &last.after);

        let mut judged: Vec<(Turn, Option<Task>)> = Vec::new();
        let mut reply: Option<Verdict> = None;
        for (index, &Step { side, played, .. }) in self.steps.iter().enumerate().rev() {
            let evidence = Evidence {
                index,
                side,
                played,
                look: looks[index],
                next_look: looks[index + 1],
                previous: index.checked_sub(1).and_then(comparison),
                comparison: comparison(index),
                reply: reply.as_ref(),
            };
            let verdict = evidence.verdict(reply.as_ref().map_or(end, |reply| &reply.best).clone());
            let proof = index
                .checked_sub(1)
                .and_then(|before| Defence::latest(looks[before], comparison(before)).proof());
            let after = judged.last().map_or(&verdict.after, |(next, _)| &next.best).clone();
            judged.push(self.turn(index, &verdict, after, proof, &looks));
            reply = Some(verdict);
        }
        judged.reverse();
        Some(judged)
    }

    /// A move as it is reported, with the task that is left for it. `proof` is that of a mate which it cannot escape.
    fn turn(
        &self,
        index: usize,
        verdict: &Verdict,
        after: Line,
        proof: Option<&Line>,
        looks: &[&Look],
    ) -> (Turn, Option<Task>) {
        let Step { side, played, time, ref rival, ref lesson, is_only_move, .. } = self.steps[index];
        let estimate = Backup { index, side, played, verdict, rival: rival.as_ref(), proof }.estimate(&after);
        let turn = Turn {
            ply: index + 1,
            number: self.record.start().move_number() + index as u32,
            side,
            played,
            time,
            grade: estimate.grade,
            best: estimate.best,
            after,
            missed_mate: estimate.missed_mate,
            threat: looks[index + 1].threat.clone(),
            was_threatened: looks[index].threat.is_some(),
            lesson: lesson.clone().unwrap_or_default(),
            is_only_move: is_only_move == Some(true),
            book: Vec::new(),
        };
        let backup = || estimate.needs.map(|fall| Task::Backup(Box::new(fall)));
        let practice = || {
            let better =
                turn.better_line().filter(|advice| lesson.is_none() && !advice.moves().is_empty())?;
            let lines = [turn.after.preceded_by(played), better.clone()];
            let advice = turn.missed_mate.as_ref().unwrap_or(&verdict.choice).clone();
            Some(Task::Practice(Box::new(Question { index, advice, lines })))
        };
        let praise = || {
            let is_candidate = is_only_move.is_none()
                && turn.agrees()
                && turn.after.value().chance(side) >= PRAISE_CHANCE
                && is_hard_to_find(&self.record.position(index), played, turn.was_threatened);
            is_candidate.then(|| Task::Praise(Box::new(Fall { index, after: turn.after.clone() })))
        };
        let needs = verdict.needs.clone().or_else(backup).or_else(practice).or_else(praise);
        (turn, needs)
    }
}
