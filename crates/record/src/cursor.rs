//! A record as a reader builds it, one move after another.

use yomisuji_board::{Move, Position, Square};

use crate::error::{Fault, Remedy, Result, excerpt};
use crate::node::{Node, NodeId, Step};
use crate::notation::spelling::{Reading, Spelling};
use crate::record::Record;
use crate::summary;
use crate::termination::{Foul, Reason, Termination};
use crate::time::Time;

pub(crate) struct Cursor {
    pub(crate) record: Record,
    node: NodeId,
    /// The position at `node`.
    position: Position,
    /// Where the move before the starting position went, if the record says.
    pub(crate) before_start: Option<Square>,
    /// Whether a foul has been read, and the word that follows it has not.
    is_at_foul: bool,
    /// Whether a second ending has been passed over, so that a time or a summary that follows is that one's.
    is_past_end: bool,
}

impl Cursor {
    pub(crate) fn new(start: Position) -> Cursor {
        Cursor {
            record: Record::starting_at(start.clone()),
            node: NodeId::ROOT,
            position: start,
            before_start: None,
            is_at_foul: false,
            is_past_end: false,
        }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn node(&mut self) -> &mut Node {
        &mut self.record[self.node]
    }

    /// The ending of the line, if it has one by now.
    pub(crate) fn termination(&mut self) -> Option<&mut Termination> {
        match &mut self.record[self.node].step {
            Step::End(termination) => Some(termination),
            _ => None,
        }
    }

    pub(crate) fn read(&self, spelling: &Spelling) -> Reading {
        spelling.read(&self.position, self.position.last_move().map(Move::to).or(self.before_start))
    }

    /// Adds a move that is written as `text`. An illegal one ends the line as its foul.
    pub(crate) fn play(&mut self, line: usize, text: &str, reading: Reading) -> Result<()> {
        self.check_not_ended()?;
        if let Some(mv) = reading.legal(text)? {
            self.node = self.record.push(self.node, Step::Move(mv))?;
            self.position.make(mv);
        } else if let Reading::Illegal(mv) = reading {
            let foul = Some(Foul { line, text: excerpt(text), mv, time: Time::default() });
            self.push_end(Termination {
                foul,
                ..Termination::in_position(Reason::IllegalMove, &self.position)
            })?;
            self.is_at_foul = true;
        }
        Ok(())
    }

    pub(crate) fn check_not_ended(&self) -> Result<()> {
        let Some(termination) = self.record[self.node].termination() else { return Ok(()) };
        let Some(Foul { line, text, .. }) = termination.foul() else {
            return Err(Fault::MoveAfterEnd.into());
        };
        Err(Fault::MoveAfterFoul { number: self.position.move_number(), text: text.clone() }.at(*line))
    }

    /// Ends the line. If it has ended, the first real ending stands: a foul decides a game whatever word comes
    /// after it, and only an interruption gives way to a later word.
    pub(crate) fn end(&mut self, line: usize, termination: Termination) -> Result<()> {
        let was_at_foul = std::mem::take(&mut self.is_at_foul);
        match self.termination() {
            None => return self.push_end(termination),
            Some(_) if was_at_foul => {}
            Some(first) if termination.is_final() && !first.is_final() => {
                *first = Termination { turn: first.turn, ..termination };
            }
            Some(first) if first.means(&termination) => self.is_past_end = true,
            Some(_) => self.pass_over_ending(line),
        }
        Ok(())
    }

    /// Ends the line for a reason that is not known here, and keeps the record's word for it as a comment.
    pub(crate) fn end_by_unknown_word(&mut self, line: usize, word: &str) -> Result<()> {
        self.end(line, Termination::new(Reason::Unknown, None))?;
        self.node().add_comment(word);
        Ok(())
    }

    fn push_end(&mut self, termination: Termination) -> Result<()> {
        let termination = Termination { turn: Some(self.position.side_to_move()), ..termination };
        self.node = self.record.push(self.node, Step::End(Box::new(termination)))?;
        Ok(())
    }

    fn pass_over_ending(&mut self, line: usize) {
        if !std::mem::replace(&mut self.is_past_end, true) {
            self.record.warnings.push(Fault::SecondEnding.at(line).and(Remedy::PassedOver));
        }
    }

    /// Takes a line such as `まで76手で後手の勝ち`.
    pub(crate) fn summarize(&mut self, line: usize, text: &str) -> Result<()> {
        let text = &text.strip_prefix('迄').map_or_else(|| text.to_owned(), |rest| format!("まで{rest}"));
        let (said, is_past_end) = (summary::read(text, &self.position), self.is_past_end);
        match (self.termination(), said) {
            (Some(first), said) => {
                let is_second = first.is_final() && (is_past_end || first.summary.is_some());
                let agrees = said.is_some_and(|said| said.winner == first.winner);
                if is_second && !agrees {
                    self.pass_over_ending(line);
                } else {
                    self.amend(line, text);
                }
            }
            (None, Some(said)) => self.push_end(Termination { summary: Some(text.to_owned()), ..said })?,
            (None, None) if text == "まで" => {}
            (None, None) => self.node().add_comment(text),
        }
        Ok(())
    }

    /// Adds what a summary says to the ending of the line.
    pub(crate) fn amend(&mut self, line: usize, summary: &str) {
        if let Step::End(termination) = &mut self.record[self.node].step
            && !summary::amend(termination, summary, &self.position)
        {
            self.pass_over_ending(line);
        }
    }

    /// Sets the time of what was read last.
    pub(crate) fn set_time(&mut self, time: Time) {
        let (is_at_foul, is_past_end) = (self.is_at_foul, self.is_past_end);
        match self.termination().and_then(|termination| termination.foul.as_mut()) {
            Some(foul) if is_at_foul => foul.time = time,
            _ if is_past_end => {}
            _ => self.node().time = time,
        }
    }

    /// Goes back along this line to where the move of this number is next, for a branch.
    pub(crate) fn branch(&mut self, number: u32) -> Result<()> {
        if !(self.record.start().move_number()..=self.position.move_number()).contains(&number) {
            return Err(Fault::StrayBranch(number).into());
        }
        let is_open = self.termination().is_none() && self.node().first_child.is_none();
        if number == self.position.move_number() && is_open {
            // Without an end here, the branch would continue the line.
            self.push_end(Termination::new(Reason::Interruption, None))?;
        }
        while self.termination().is_some() || self.position.move_number() > number {
            self.step_back();
        }
        Ok(())
    }

    /// Goes back over the last move or ending, and returns its node. At the start there is none.
    pub(crate) fn step_back(&mut self) -> Option<NodeId> {
        let parent = self.node().parent?;
        if self.node().mv().is_some() {
            self.position.unmake();
        }
        (self.is_at_foul, self.is_past_end) = (false, false);
        Some(std::mem::replace(&mut self.node, parent))
    }

    /// Leaves a branch for the node that it is an alternative to.
    pub(crate) fn return_to(&mut self, id: NodeId) {
        while Some(self.node) != self.record[id].parent && self.step_back().is_some() {}
        if let Some(mv) = self.record[id].mv() {
            self.position.make(mv);
        }
        self.node = id;
    }
}
