//! Deciding what a `go` comes to: a refusal, a book move, or work.

use rand::rngs::StdRng;
use yomisuji_board::{Color, Move, Position};
use yomisuji_eval::{Evaluation, Evaluator};
use yomisuji_search::Limits;

use crate::command::{Go, Task};
use crate::options::Options;
use crate::reply::Answer;
use crate::resources::{Files, Notices, Searchers};
use crate::work::Job;

pub(super) enum Plan {
    Answer(Answer),
    Work(Job, Box<Position>),
}

/// What the client has set.
pub(super) struct Setup {
    pub(super) options: Options,
    /// After a bad `position` there is none, so that a stale one is never searched.
    pub(super) position: Result<Position, String>,
    files: Files,
    /// They are sent before the next reply.
    pub(super) notices: Notices,
}

impl Default for Setup {
    fn default() -> Setup {
        let position = Ok(Position::startpos());
        Setup { options: Options::default(), position, files: Files::default(), notices: Notices::new() }
    }
}

impl Setup {
    /// Does now whatever would cost the next `go` time.
    pub(super) fn get_ready(&mut self, searchers: &mut Searchers) {
        let failure = self.files.evaluation(&self.options, &mut self.notices).err();
        self.notices.extend(failure);
        self.files.book(&self.options, &mut self.notices);
        searchers.prepare_engine(&mut self.options, &self.files, &mut self.notices);
    }

    /// The value of the position in the evaluator's own units.
    pub(super) fn evaluate(&mut self) -> Result<i32, String> {
        let position = self.position.clone()?;
        let mut evaluation = self.evaluation_for(&position)?.clone();
        evaluation.reset(&position);
        Ok(evaluation.raw_value(&position))
    }

    pub(super) fn plan(&mut self, go: &Go, searchers: &mut Searchers) -> Plan {
        self.notices.extend(go.unknown.iter().map(|word| format!("ignoring an unknown word in go: {word}")));
        self.try_plan(go, searchers).unwrap_or_else(|cause| {
            self.notices.push(cause);
            Plan::Answer(match go.task {
                Task::BestMove => Answer::Resign,
                Task::Mate(_) => Answer::MateTimeout,
                Task::Perft(_) => Answer::Perft(None),
            })
        })
    }

    fn try_plan(&mut self, go: &Go, searchers: &mut Searchers) -> Result<Plan, String> {
        go.error.clone().map_or(Ok(()), Err)?;
        let position = self.position.clone()?;
        let job = match go.task {
            Task::Perft(depth) => Job::Perft { depth, cpu: self.options.cpu() },
            Task::Mate(time) => {
                self.files.evaluation(&self.options, &mut self.notices)?;
                Job::Mate { time, megabytes: self.options.hash_megabytes }
            }
            Task::BestMove => {
                self.evaluation_for(&position)?;
                if let Some(answer) = self.book_move(go, &position) {
                    return Ok(Plan::Answer(answer));
                }
                searchers.prepare_engine(&mut self.options, &self.files, &mut self.notices);
                let resign_value = (!go.infinite).then_some(self.options.resign_value);
                Job::Search { limits: self.limits(go, &position), resign_value }
            }
        };
        Ok(Plan::Work(job, Box::new(position)))
    }

    fn evaluation_for(&mut self, position: &Position) -> Result<&Evaluation, String> {
        let evaluation = self.files.evaluation(&self.options, &mut self.notices)?;
        if evaluation.network().is_some() && Color::ALL.iter().any(|&side| position.king(side).is_none()) {
            self.notices.push("a network needs both kings: using the hand-written evaluation".to_owned());
        }
        Ok(evaluation)
    }

    /// Analysis, of all moves or of some, is never answered from the book.
    fn book_move(&mut self, go: &Go, position: &Position) -> Option<Answer> {
        if go.infinite || !go.only.is_empty() {
            return None;
        }
        let chosen = self
            .files
            .book(&self.options, &mut self.notices)?
            .choose(position, &mut rand::make_rng::<StdRng>());
        let entry = chosen
            .inspect_err(|error| self.notices.push(format!("playing without the book: {error}")))
            .ok()??;
        self.notices.push(format!("book move {}", entry.mv()));
        Some(Answer::BestMove { best: entry.mv(), ponder: entry.reply() })
    }

    fn limits(&mut self, go: &Go, position: &Position) -> Limits {
        let illegal =
            |&mv: &Move| Some(format!("ignoring {mv} in searchmoves: {}", position.clone().play(mv).err()?));
        self.notices.extend(go.only.iter().find_map(illegal));
        let limits =
            Limits::default().lines(self.options.lines as usize).rules(self.options.rules()).only(&go.only);
        let limits = go.depth.into_iter().fold(limits, Limits::depth);
        go.nodes.into_iter().fold(limits, Limits::nodes)
    }
}
