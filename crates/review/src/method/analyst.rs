//! One thread's work on a review.

use std::ops::Range;

use yomisuji_board::{Move, MoveError, Position, Promotions, Rules};
use yomisuji_coach::Course;
use yomisuji_eval::Evaluation;
use yomisuji_record::Record;
use yomisuji_search::{Line, ResourceError};

use super::effort::Effort;
use super::job::{
    Candidate, Comparison, Confirmation, Defence, Fall, Finding, Found, Job, Look, Pass, Question, Rival,
    Task,
};
use super::practice::Marker;
use super::probe::{Probe, finished};
use super::reviewer::{NoMoves, Reviewer};
use super::tension;
use super::verdict::outgrades;
use crate::provenance::Provenance;
use crate::review::Review;
use crate::trial::Trial;
use crate::turn::{Grade, Lesson, Turn};

/// A job first searches this many later positions of the game, so that the table knows what the players knew.
const RUN_UP: usize = 2;
/// The mate solver's effort, as a share of the analyst's, and what it gets for a threat.
const MATE_SHARE: f64 = 1.0 / 4.0;
const THREAT_SHARE: f64 = 1.0 / 16.0;
/// What the survey gives a tense position.
const TENSE_SHARE: f64 = 1.25;
/// In a comparison each of the two moves gets a whole search. These are the shares for the searches around them.
const RUN_UP_SHARE: f64 = 1.0 / 8.0;
const CONFIRM_RUN_UP_SHARE: f64 = 1.0 / 16.0;
const RIVAL_SHARE: f64 = 1.0 / 2.0;
/// A move that its comparison clears, and that hindsight puts this many points of winning chance lower, is searched
/// again with this much of the analyst's effort.
const DOUBT: f64 = 15.0;
const DOUBT_SHARE: f64 = 2.5;
/// An only move leads every other by this many points of winning chance.
const PRAISE_LEAD: f64 = 20.0;

/// A worker that does a [`Reviewer`]'s jobs. Make one for each thread.
///
/// No job's result depends on an earlier job, so it does not matter which analyst does which.
pub struct Analyst {
    probe: Probe,
    effort: Effort,
    provenance: Provenance,
}

impl Analyst {
    /// An analyst that judges positions by `evaluation`. Its scores are put on the scale of the built-in network, so that
    /// winning chances and grades mean the same with any.
    ///
    /// # Errors
    /// If there is not enough memory for its table.
    pub fn new(evaluation: Evaluation, effort: Effort) -> Result<Analyst, ResourceError> {
        let provenance = match effort {
            Effort::Nodes(nodes) => Provenance::new(&evaluation, Some(nodes), None, None),
            Effort::Time(time) => Provenance::new(&evaluation, None, Some(time), None),
        };
        Ok(Analyst {
            probe: Probe::new(evaluation.calibrated(), effort.table_megabytes())?,
            effort,
            provenance,
        })
    }

    /// Reviews a game on this thread.
    ///
    /// # Errors
    /// If the record's main line has no move.
    pub fn review(&mut self, record: Record) -> Result<Review, NoMoves> {
        Reviewer::new(record)?.run(|jobs| Ok(jobs.iter().map(|job| self.work(job)).collect()))
    }

    /// "What if I had played this?" Searches the position after a move, and compares it with the `best` line from
    /// `position`. If that is not given, it is searched too.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn try_move(
        &mut self,
        position: &Position,
        mv: Move,
        best: Option<&Line>,
    ) -> Result<Trial, MoveError> {
        let mut next = position.clone();
        next.play(mv)?;
        self.probe.forget();
        let best = best.cloned().unwrap_or_else(|| self.assess(position, false, self.effort).0);
        let after = self.assess(&next, true, self.effort).0;
        let (side, played) = (position.side_to_move(), after.preceded_by(mv));
        let is_best = best.starts_with(mv) || played.value().beats(best.value(), side);
        let best = if is_best { played.clone() } else { best };
        let turn = Turn {
            ply: position.moves().count() + 1,
            number: position.move_number(),
            side,
            played: mv,
            time: None,
            grade: Grade::of(best.value().fall_to(after.value(), side)),
            missed_mate: None,
            threat: None,
            was_threatened: self.probe.threat(position, self.effort.times(THREAT_SHARE)).is_some(),
            lesson: Lesson {
                threats: [&played, &best].map(|line| self.threats(position, line)),
                ..Lesson::default()
            },
            is_only_move: false,
            book: Vec::new(),
            best,
            after,
        };
        Ok(Trial { position: position.clone(), turn })
    }

    /// Does a job. It needs as much of the thread's stack as an [`Analyser`](yomisuji_player::Analyser) does.
    pub fn work(&mut self, job: &Job) -> Finding {
        self.probe.forget();
        let found = match job.task.clone() {
            Task::Look(plies) => Found::Looks(self.survey(job, plies)),
            Task::Compare(candidate) => {
                Found::Comparison(candidate.index, Box::new(self.compare(job, *candidate)))
            }
            Task::Confirm(confirmation) => {
                Found::Comparison(confirmation.index, Box::new(self.confirm(job, *confirmation)))
            }
            Task::Backup(fall) => Found::Rival(fall.index, self.rival_for_backup(job, &fall)),
            Task::Practice(question) => Found::Lesson(question.index, Box::new(self.lesson(job, &question))),
            Task::Praise(fall) => Found::Praise(fall.index, self.is_only_move(job, &fall)),
        };
        Finding(found, self.provenance.clone())
    }

    fn survey(&mut self, job: &Job, plies: Range<usize>) -> Vec<(usize, Look)> {
        let effort = self.effort.times(job.share);
        self.run_up(job, plies.end, effort);
        plies.rev().map(|ply| (ply, self.look(job, ply, effort))).collect()
    }

    fn run_up(&mut self, job: &Job, ply: usize, effort: Effort) {
        for ply in (ply..(ply + RUN_UP).min(job.plies() + 1)).rev() {
            self.probe.analyse(&job.position(ply), &effort.for_search().without_solver());
        }
    }

    fn look(&mut self, job: &Job, ply: usize, effort: Effort) -> Look {
        let position = job.position(ply);
        let (mut line, mate) = self.assess(&position, ply == job.plies(), effort);
        let is_live = !line.moves().is_empty();
        let is_tense = is_live && tension::is_tense(&position, line.value());
        if is_tense {
            line = self.probe.search(&position, &self.effort.times(TENSE_SHARE).for_search());
        }
        let defence = match &mate {
            Some(mate) if ply < job.plies() => {
                self.probe.defence(&job.position(ply + 1), mate, self.effort.times(MATE_SHARE))
            }
            _ => Defence::Unknown,
        };
        let threat = is_live.then(|| self.probe.threat(&position, self.effort.times(THREAT_SHARE))).flatten();
        Look { line, is_tense, mate, defence, threat }
    }

    /// A position's best line, and any mate by checks. The rules end the game only if `may_end`: players may not
    /// notice a repetition, and play on.
    fn assess(&mut self, position: &Position, may_end: bool, effort: Effort) -> (Line, Option<Line>) {
        if let Some(line) = finished(position).filter(|_| may_end) {
            return (line, None);
        }
        let request = effort.for_search().solver_limits(self.effort.times(MATE_SHARE).for_solver());
        let analysis = self.probe.analyse(position, &request);
        (analysis.exact_lines()[0].clone(), analysis.mate().cloned())
    }

    fn compare(&mut self, job: &Job, candidate: Candidate) -> Comparison {
        let Candidate { index, mate, hindsight, after, rival, .. } = candidate;
        let (position, next) = (job.position(index), job.position(index + 1));
        let (effort, side, is_last) =
            (self.effort.times(job.share), position.side_to_move(), index + 1 == job.plies());
        self.run_up(job, index + 2, effort.times(RUN_UP_SHARE));
        let mut after = after.unwrap_or_else(|| self.assess(&next, is_last, effort).0);
        let defence = mate
            .as_ref()
            .map_or(Defence::Unknown, |mate| self.probe.defence(&next, mate, effort.times(MATE_SHARE)));
        let others = job.other_moves(index, Promotions::Sensible);
        let rival = mate.or_else(|| self.rival(&position, &others, rival, &after, effort));
        let is_cleared = rival.as_ref().is_some_and(|rival| !outgrades(rival, &after, side));
        let was_doubted = is_cleared && after.value().fall_to(hindsight.value(), side) >= DOUBT;
        if was_doubted {
            after = self.assess(&next, is_last, self.effort.times(DOUBT_SHARE)).0;
        }
        Comparison { pass: Pass::Compare, after, was_doubted, rival, defence }
    }

    /// Searches both moves again, so long as the rival is a grade better. That goes first: it is the best of many
    /// estimates, and so often overrated. A forced win needs no such test, nor a line that has had as deep a one.
    fn confirm(&mut self, job: &Job, confirmation: Confirmation) -> Comparison {
        let Confirmation { index, mut after, was_doubted, mut rival, defence, .. } = confirmation;
        let (position, next) = (job.position(index), job.position(index + 1));
        let (effort, side) = (self.effort.times(job.share), position.side_to_move());
        if let Some(mv) = rival.head()
            && rival.value().win_for(side).is_none()
        {
            rival = self.line_of(&position, mv, effort);
        }
        let is_settled = after.value().win_for(!side).is_some() || (was_doubted && job.share <= DOUBT_SHARE);
        if outgrades(&rival, &after, side) && !is_settled {
            self.run_up(job, index + 2, effort.times(CONFIRM_RUN_UP_SHARE));
            after = self.assess(&next, index + 1 == job.plies(), effort).0;
        }
        Comparison { pass: Pass::Confirm, after, was_doubted, rival: Some(rival), defence }
    }

    fn rival_for_backup(&mut self, job: &Job, &Fall { index, ref after }: &Fall) -> Rival {
        let (effort, others) = (self.effort.times(job.share), job.other_moves(index, Promotions::Sensible));
        self.run_up(job, index + 1, effort.times(RUN_UP_SHARE));
        Rival(self.rival(&job.position(index), &others, None, after, effort))
    }

    /// A rival that seems far worse is searched again, with the whole effort, before the move is praised.
    fn is_only_move(&mut self, job: &Job, &Fall { index, ref after }: &Fall) -> bool {
        let (position, others) = (job.position(index), job.other_moves(index, Promotions::Sensible));
        let is_far_worse = |effort: Effort| {
            let rival = self.probe.search(&position, &effort.for_search().searchmoves(&others));
            after.value().fall_to(rival.value(), position.side_to_move()) >= PRAISE_LEAD
        };
        !others.is_empty() && [self.effort.times(job.share), self.effort].into_iter().all(is_far_worse)
    }

    fn lesson(&mut self, job: &Job, &Question { index, ref advice, ref lines }: &Question) -> Lesson {
        let mut others = job.other_moves(index, Promotions::Optional);
        others.retain(|mv| !advice.starts_with(mv));
        let (position, effort) = (&job.position(index), self.effort.times(job.share));
        let mut marker = Marker { probe: &mut self.probe, effort, position, best: advice.value() };
        let answers = marker.answers(&others);
        let solution = marker.solution(lines, &answers);
        Lesson { answers, solution, threats: lines.each_ref().map(|line| self.threats(position, line)) }
    }

    /// The indices of a line's first moves that threaten mate. A forced win needs no such detail.
    fn threats(&mut self, position: &Position, line: &Line) -> Vec<usize> {
        let plies =
            if line.mate_plies().is_some() { 0 } else { line.moves().len().min(Course::THREAT_PLIES) };
        let effort = self.effort.times(THREAT_SHARE);
        let threatens =
            |&index: &usize| self.probe.threat(&position.after(&line.moves()[..=index]), effort).is_some();
        (0..plies).filter(threatens).collect()
    }

    /// A move's line, searched from the position after it.
    fn line_of(&mut self, position: &Position, mv: Move, effort: Effort) -> Line {
        self.assess(&position.after(&[mv]), true, effort).0.preceded_by(mv)
    }

    /// The best of the other moves, which may be `known`. If it seems better than the move played, it is searched
    /// just as that was, from the position after it: it may have the same flaw, a ply beyond the horizon.
    fn rival(
        &mut self,
        position: &Position,
        others: &[Move],
        known: Option<Line>,
        after: &Line,
        effort: Effort,
    ) -> Option<Line> {
        let request = effort.times(RIVAL_SHARE).for_search();
        if position.can_declare(Rules::default().for_game(position).entering_king) {
            return Some(self.probe.search(position, &request));
        } else if others.is_empty() {
            return None;
        }
        let side = position.side_to_move();
        let line = known.unwrap_or_else(|| self.probe.search(position, &request.clone().searchmoves(others)));
        if line.value().win_for(side).is_some() || !line.value().beats(after.value(), side) {
            return Some(line);
        }
        let tested = self.line_of(position, line.head()?, effort);
        if tested.value().win_for(!side).is_none() || line.value().win_for(!side).is_some() {
            return Some(tested);
        }
        // The search overlooked a mate, and would again with its next choice.
        let mut defences = self.probe.defences(position, others, self.effort.times(THREAT_SHARE));
        defences.retain(|&mv| !tested.starts_with(mv));
        if defences.is_empty() {
            return Some(tested);
        }
        let defence = self.probe.search(position, &request.searchmoves(&defences)).head()?;
        Some(self.line_of(position, defence, effort))
    }
}
