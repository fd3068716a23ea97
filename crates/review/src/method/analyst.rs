//! One thread's work on a review.

use std::ops::Range;

use yomisuji_board::{EnteringKingRule, Move, MoveList, Position, Promotions};
use yomisuji_eval::Evaluation;
use yomisuji_record::Record;

use super::effort::Effort;
use super::job::{Comparison, Defence, Finding, Found, Job, Look, Pass, Suspect, Task};
use super::probe::{Probe, finished};
use super::reviewer::Reviewer;
use super::verdict::outgrades;
use crate::error::Error;
use crate::review::Review;
use crate::variation::Variation;

/// A job first searches this many later positions of the game, so that the table knows what the players knew.
const RUN_UP: usize = 2;
/// The mate solver's effort, as a share of the analyst's, and what it gets for a threat.
const MATE_SHARE: f64 = 1.0 / 4.0;
const THREAT_SHARE: f64 = 1.0 / 16.0;
/// In a comparison each of the two moves gets a whole search. These are the shares for the searches around them.
const RUN_UP_SHARE: f64 = 1.0 / 8.0;
const RIVAL_SHARE: f64 = 1.0 / 2.0;
const ALSO_GOOD_SHARE: f64 = 1.0 / 4.0;
/// The moves to be confirmed are first compared with this part of the job's share, since many then need no more.
const SCREEN_PART: f64 = 1.0 / 8.0;
const LEAST_SCREEN_SHARE: f64 = 1.0 / 4.0;
/// A move that loses this many points of winning chance in that comparison needs no deeper one.
const PLAIN_LOSS: f64 = 30.0;
/// One that hindsight puts this many points higher or lower gets the deeper one in any case.
const DOUBT: f64 = 15.0;
/// Of so many best moves, those within these points of winning chance of the first are as good.
const ALSO_GOOD_LINES: usize = 4;
const ALSO_GOOD_MARGIN: f64 = 2.5;

/// A search and a mate solver, which do a [`Reviewer`]'s jobs. Make one for each thread.
///
/// No job's result depends on an earlier job, so it does not matter which analyst does which.
pub struct Analyst {
    probe: Probe,
    effort: Effort,
}

impl Analyst {
    /// An analyst that judges positions by `evaluation`.
    ///
    /// # Errors
    /// If the memory for its tables is not there.
    pub fn new(evaluation: Evaluation, effort: Effort) -> Result<Analyst, Error> {
        Ok(Analyst { probe: Probe::new(evaluation, effort.table_megabytes())?, effort })
    }

    /// Reviews a game on this thread.
    ///
    /// # Errors
    /// As [`Reviewer::new`].
    pub fn review(&mut self, record: Record) -> Result<Review, Error> {
        Reviewer::new(record)?.run(|jobs| Ok(jobs.iter().map(|job| self.work(job)).collect()))
    }

    /// Does a job. It needs as much of the thread's stack as [`yomisuji_search::Engine::search`] does.
    pub fn work(&mut self, job: &Job) -> Finding {
        self.probe.forget();
        Finding(match &job.task {
            Task::Look(plies) => Found::Looks(self.survey(job, plies.clone())),
            Task::Compare(suspect) => Found::Comparison(suspect.index, Box::new(self.compare(job, suspect))),
        })
    }

    /// The nodes that its search and its solver have spent so far.
    pub fn nodes(&self) -> u64 {
        self.probe.nodes
    }

    fn survey(&mut self, job: &Job, plies: Range<usize>) -> Vec<(usize, Look)> {
        let effort = self.effort.times(job.share);
        self.run_up(job, plies.end, effort);
        plies.rev().map(|ply| (ply, self.look(job, ply, effort))).collect()
    }

    fn run_up(&mut self, job: &Job, ply: usize, effort: Effort) {
        for ply in (ply..(ply + RUN_UP).min(job.plies() + 1)).rev() {
            self.probe.search(&job.position(ply), &effort.for_search());
        }
    }

    fn look(&mut self, job: &Job, ply: usize, effort: Effort) -> Look {
        let position = job.position(ply);
        let (line, mate) = self.assess(&position, ply == job.plies(), effort);
        let defence = match &mate {
            Some(mate) if ply < job.plies() => {
                self.probe.defence(&job.position(ply + 1), mate, self.effort.times(MATE_SHARE))
            }
            _ => Defence::Unknown,
        };
        let is_live = !line.moves.is_empty();
        let threat = is_live.then(|| self.probe.threat(&position, self.effort.times(THREAT_SHARE))).flatten();
        Look { line, mate, defence, threat }
    }

    /// A position's best line, and any mate by checks. The rules end the game only if `may_end`: players may not
    /// notice a repetition, and play on.
    fn assess(
        &mut self,
        position: &Position,
        may_end: bool,
        effort: Effort,
    ) -> (Variation, Option<Variation>) {
        if let Some(line) = finished(position).filter(|_| may_end) {
            return (line, None);
        }
        let searched = self.probe.search(position, &effort.for_search());
        let mate = self.probe.mate(position, self.effort.times(MATE_SHARE));
        (searched.or_proof(mate.as_ref(), position.side_to_move()), mate)
    }

    fn compare(&mut self, job: &Job, suspect: &Suspect) -> Comparison {
        let (index, mate) = (suspect.index, suspect.mate.as_ref());
        let confirms = job.pass == Pass::Confirm;
        let share = if confirms { (job.share * SCREEN_PART).max(LEAST_SCREEN_SHARE) } else { job.share };
        let effort = self.effort.times(share);
        let (position, next) = (job.position(index), job.position(index + 1));
        self.run_up(job, index + 2, effort.times(RUN_UP_SHARE));
        let mut after = self.assess(&next, index + 1 == job.plies(), effort).0;
        let defence =
            mate.map_or(Defence::Unknown, |mate| self.probe.defence(&next, mate, effort.times(MATE_SHARE)));
        let mut others = MoveList::new();
        position.generate_all(&mut others, Promotions::Sensible);
        others.retain(|mv| Some(mv) != job.played(index));
        let mut rival = mate.cloned().or_else(|| self.rival(&position, &others, &after, effort));
        let mut also_good = Vec::new();
        if let Some(rival) = rival.as_mut().filter(|_| confirms) {
            self.deepen(job, suspect, rival, &mut after);
            if outgrades(rival, &after, position.side_to_move()) {
                also_good = self.also_good(&position, &others, rival, effort);
            }
        }
        Comparison { pass: job.pass, after, rival, defence, also_good }
    }

    /// Searches both moves with the job's whole effort, so long as `rival` is a grade better. It is the best of many
    /// estimates, and so often overrated. A plain loss or a forced win needs no such test.
    fn deepen(&mut self, job: &Job, suspect: &Suspect, rival: &mut Variation, after: &mut Variation) {
        let (index, effort) = (suspect.index, self.effort.times(job.share));
        let (position, next) = (job.position(index), job.position(index + 1));
        let (side, is_last) = (position.side_to_move(), index + 1 == job.plies());
        let is_lost = |after: &Variation| after.value.win_for(!side).is_some();
        let is_in_doubt = (suspect.hindsight.value.chance(side) - after.value.chance(side)).abs() >= DOUBT;
        if is_in_doubt && !is_lost(after) {
            *after = self.assess(&next, is_last, effort).0;
        } else if rival.value.fall_to(after.value, side) >= PLAIN_LOSS {
            return;
        }
        if let Some(&mv) = rival.moves.first()
            && outgrades(rival, after, side)
            && rival.value.win_for(side).is_none()
        {
            *rival = self.line_of(&position, mv, effort);
        }
        if outgrades(rival, after, side) && !is_lost(after) && !is_in_doubt {
            *after = self.assess(&next, is_last, effort).0;
        }
    }

    /// A move's line, searched from the position after it.
    fn line_of(&mut self, position: &Position, mv: Move, effort: Effort) -> Variation {
        let mut next = position.clone();
        next.make(mv);
        self.assess(&next, true, effort).0.preceded_by(mv)
    }

    /// The best of the other moves. If it seems better than the move played, it is searched just as that was, from
    /// the position after it: it may have the same flaw, a ply beyond the horizon.
    fn rival(
        &mut self,
        position: &Position,
        others: &[Move],
        after: &Variation,
        effort: Effort,
    ) -> Option<Variation> {
        let limits = effort.times(RIVAL_SHARE).for_search();
        if position.can_declare(EnteringKingRule::default()) {
            return Some(self.probe.search(position, &limits));
        } else if others.is_empty() {
            return None;
        }
        let side = position.side_to_move();
        let line = self.probe.search(position, &limits.clone().only(others));
        if line.value.win_for(side).is_some() || !line.value.beats(after.value, side) {
            return Some(line);
        }
        let tested = self.line_of(position, *line.moves.first()?, effort);
        if tested.value.win_for(!side).is_none() || line.value.win_for(!side).is_some() {
            return Some(tested);
        }
        // The search overlooked a mate, and would again with its next choice.
        let mut defences = self.probe.defences(position, others, self.effort.times(THREAT_SHARE));
        defences.retain(|&mv| !tested.starts_with(mv));
        if defences.is_empty() {
            return Some(tested);
        }
        let defence = *self.probe.search(position, &limits.only(&defences)).moves.first()?;
        Some(self.line_of(position, defence, effort))
    }

    /// The moves that would have served as well as `best`. If that wins by force, so must they.
    fn also_good(
        &mut self,
        position: &Position,
        others: &[Move],
        best: &Variation,
        effort: Effort,
    ) -> Vec<Move> {
        let limits = effort.times(ALSO_GOOD_SHARE).for_search().only(others).lines(ALSO_GOOD_LINES);
        let (lines, side) = (self.probe.lines(position, &limits), position.side_to_move());
        let is_good = |line: &&Variation| match best.value.win_for(side) {
            Some(_) => line.value.win_for(side).is_some(),
            None => best.value.fall_to(line.value, side) <= ALSO_GOOD_MARGIN,
        };
        lines.iter().filter(is_good).filter_map(|line| line.moves.first().copied()).collect()
    }
}

impl std::fmt::Debug for Analyst {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Analyst").field("effort", &self.effort).finish_non_exhaustive()
    }
}
