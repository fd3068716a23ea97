//! A record as a reader builds it, one move after another.

use yomisuji_board::{Move, Position, Square};

use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::format::Format;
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
}

impl Cursor {
    pub(crate) fn new(start: Position, format: Format) -> Cursor {
        let mut record = Record::starting_at(start.clone());
        record.format = Some(format);
        Cursor { record, node: NodeId::ROOT, position: start, before_start: None, is_at_foul: false }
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
            self.end(Termination { foul, ..Termination::in_position(Reason::IllegalMove, &self.position) })?;
            self.is_at_foul = true;
        }
        Ok(())
    }

    pub(crate) fn check_not_ended(&self) -> Result<()> {
        let Some(termination) = self.record[self.node].termination() else { return Ok(()) };
        let error = |message: &str| Error::new(ErrorKind::IllegalMove, message);
        let Some(Foul { line, text, .. }) = termination.foul() else {
            return Err(error("a move follows the end of the game"));
        };
        let number = self.position.move_number();
        Err(error(&format!("move {number} ({text}) is illegal, and more moves follow it")).at(*line))
    }

    /// Ends the line, unless it has ended: a foul decides a game, whatever word comes after it.
    pub(crate) fn end(&mut self, termination: Termination) -> Result<()> {
        self.is_at_foul = false;
        if self.termination().is_none() {
            let termination = Termination { turn: Some(self.position.side_to_move()), ..termination };
            self.node = self.record.push(self.node, Step::End(Box::new(termination)))?;
        }
        Ok(())
    }

    /// Takes a line such as `まで76手で後手の勝ち`.
    pub(crate) fn summarize(&mut self, text: &str) -> Result<()> {
        let text = &text.strip_prefix('迄').map_or_else(|| text.to_owned(), |rest| format!("まで{rest}"));
        if let Step::End(termination) = &mut self.record[self.node].step {
            summary::amend(termination, text, &self.position);
        } else if let Some(termination) = summary::read(text, &self.position) {
            self.end(Termination { summary: Some(text.to_owned()), ..termination })?;
        } else if text != "まで" {
            self.node().add_comment(text);
        }
        Ok(())
    }

    /// Sets the time of what was read last.
    pub(crate) fn set_time(&mut self, time: Time) {
        let is_at_foul = self.is_at_foul;
        match self.termination().and_then(|termination| termination.foul.as_mut()) {
            Some(foul) if is_at_foul => foul.time = time,
            _ => self.node().time = time,
        }
    }

    /// Goes back along this line to where the move of this number is next, for a branch.
    pub(crate) fn branch(&mut self, number: u32) -> Result<()> {
        if !(self.record.start().move_number()..=self.position.move_number()).contains(&number) {
            let message =
                format!("a branch starts at move {number}, which the line before it does not reach");
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        if number == self.position.move_number() && self.node().first_child.is_none() {
            // Without an end here, the branch would continue the line.
            self.end(Termination::new(Reason::Interruption, None))?;
        }
        while let Some(parent) = self.node().parent
            && (self.termination().is_some() || self.position.move_number() > number)
        {
            if self.node().mv().is_some() {
                self.position.unmake();
            }
            self.node = parent;
        }
        self.is_at_foul = false;
        Ok(())
    }
}
