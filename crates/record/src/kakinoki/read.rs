//! Reads one game of KIF, KI2 or BOD.

use yomisuji_board::Handicap;

use super::kind::{Entry, Kind, ends_as_lead_in};
use super::token::{Token, tokens};
use super::{fields, header, split};
use crate::clues::{looks_like_play, mentions_a_move};
use crate::cursor::Cursor;
use crate::error::{Complaint, Error, Fault, Remedy, Result};
use crate::handicap;
use crate::lines::{Line, Lines};
use crate::record::{Record, side_of_key};
use crate::summary;

/// The starts of the `#` lines by which Yomisuji knows a file that it wrote. They are true only of that file, so a
/// record does not carry them into another.
const SEALS: [&str; 2] = [" yomisuji-seal ", " yomisuji-mate 1 "];

pub(crate) fn read(lines: &mut Lines) -> Result<Record> {
    let first_line = lines.place().line;
    let entries = fields::separate(split::next_game(lines)?);
    let (header, body) = entries.split_at(entries.iter().position(is_play).unwrap_or(entries.len()));
    let (number, moves) = match body.first().map(|entry| entry.kind) {
        Some(Kind::Moves(number, moves)) => (number, moves),
        Some(Kind::Pv(moves)) => (None, moves),
        _ => (None, ""),
    };
    let has_heading = header.iter().any(|entry| entry.kind == Kind::Heading);
    let has_end = header.iter().any(|entry| entry.kind == Kind::NoMoves);
    let mut starts = header::starts(header, moves)?;
    // Where moves are numbered, none can be lost unseen, so a title may quote some.
    if number.is_none() {
        header
            .iter()
            .filter(|entry| entry.kind == Kind::Prose)
            .try_for_each(|entry| check_title(entry.line))?;
    }
    // Among other games, the players' names are enough to show one that has no moves.
    let is_name = |entry: &Entry| matches!(entry.kind, Kind::Field(key, _) if side_of_key(key).is_some());
    let is_unplayed = || has_heading || has_end || !lines.are_all() && header.iter().any(is_name);
    if starts.is_empty() && body.is_empty() && !is_unplayed() {
        return Err(Fault::NotARecord.at(first_line));
    }
    if starts.is_empty() {
        starts.push(Cursor::new(Handicap::Even.position()));
    }
    handicap::likeliest(starts.into_iter().map(|mut cursor| {
        cursor.record.is_from_kif = number.is_some() || has_heading;
        Reader { cursor, is_in_branch: false, is_broken: false, early_comments: None }.read(header, body)
    }))
}

fn is_play(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Moves(..) | Kind::Pv(_) | Kind::Summary)
}

fn check_title(line: Line) -> Result<()> {
    if !mentions_a_move(line.text) {
        return Ok(());
    }
    // If it starts as moves, the word at fault tells more than the line does.
    let mut tokens = tokens(line.text);
    let fault =
        tokens.next().is_some_and(|first| first.is_ok()).then(|| tokens.find_map(Result::err)).flatten();
    Err(fault.unwrap_or_else(|| not_understood(line)).at(line.number()))
}

fn not_understood(line: Line) -> Error {
    line.error(Complaint::NotAMoveOrComment)
}

struct Reader<'a> {
    cursor: Cursor,
    is_in_branch: bool,
    /// Whether a fault has stopped this branch, so that its lines are only quoted.
    is_broken: bool,
    /// The comments that stand before their node: between `変化` and the branch's first move, or before a summary.
    early_comments: Option<Vec<&'a str>>,
}

impl<'a> Reader<'a> {
    fn read(mut self, header: &[Entry<'a>], body: &[Entry<'a>]) -> Result<Record> {
        header.iter().for_each(|&entry| self.take_text(entry));
        let play_ends = body.iter().rposition(is_play).unwrap_or(0);
        for (index, &entry) in body.iter().enumerate() {
            self.take(entry, index > play_ends).map_err(|error| error.at(entry.line.number()))?;
        }
        self.close_line(body.last().map_or(1, |entry| entry.line.number()))?;
        Ok(self.cursor.record)
    }

    /// Keeps a line that has no bearing on the play.
    fn take_text(&mut self, Entry { line, kind }: Entry<'a>) {
        let has_ended = self.cursor.termination().is_some();
        let record = &mut self.cursor.record;
        match kind {
            Kind::Field(key, value) => {
                let key = if header::is_handicap_key(key) { handicap::KEY } else { key };
                record.headers.push((key.to_owned(), value.to_owned()));
            }
            Kind::Remark(text) if SEALS.iter().any(|seal| text.starts_with(seal)) => {}
            Kind::ExactSummary(text) if has_ended => self.cursor.amend(line.number(), text),
            Kind::EndingNotes => drop(self.early_comments.get_or_insert_default()),
            Kind::Remark(text) | Kind::ExactSummary(text) => record.remarks.push(text.to_owned()),
            Kind::Prose | Kind::Branch(_) => record.remarks.push(format!(" {}", line.text)),
            Kind::Comment(text) => self.comment(text),
            Kind::Bookmark(name) => self.cursor.node().add_bookmark(name),
            _ => {}
        }
    }

    fn comment(&mut self, text: &'a str) {
        match &mut self.early_comments {
            Some(comments) => comments.push(text),
            None => self.cursor.node().add_comment(text),
        }
    }

    fn place_early_comments(&mut self) {
        for text in self.early_comments.take().unwrap_or_default() {
            self.cursor.node().add_comment(text);
        }
    }

    /// Branches are notes, so a fault in one is a warning, and its text from there on becomes a comment.
    fn take(&mut self, entry: Entry<'a>, is_footer: bool) -> Result<()> {
        if matches!(entry.kind, Kind::Field(_, value) if mentions_a_move(value))
            && !self.is_in_branch
            && self.cursor.termination().is_none()
        {
            return Err(not_understood(entry.line));
        }
        match self.take_strictly(entry, is_footer) {
            Err(error) if self.is_in_branch && !error.fault().is_tree_full() => {
                if !std::mem::replace(&mut self.is_broken, true) {
                    let warning = error.and(Remedy::KeptAsComment);
                    self.cursor.record.warnings.push(warning.at(entry.line.number()));
                }
                self.comment(entry.line.text);
                Ok(())
            }
            result => result,
        }
    }

    fn take_strictly(&mut self, entry: Entry<'a>, is_footer: bool) -> Result<()> {
        let line = entry.line;
        match entry.kind {
            Kind::Field(..)
            | Kind::Remark(_)
            | Kind::Comment(_)
            | Kind::Bookmark(_)
            | Kind::EndingNotes
            | Kind::ExactSummary(_) => self.take_text(entry),
            Kind::Branch(number) => self.branch(line, number)?,
            Kind::Pv(text) => {
                if self.cursor.record.nodes.len() > 1 {
                    self.branch(line, Some(self.cursor.record.start().move_number()))?;
                }
                self.moves(line, text)?;
            }
            _ if self.is_broken => self.comment(line.text),
            Kind::Moves(_, text) => self.moves(line, text)?,
            Kind::Summary if mentions_a_move(line.text) && self.cursor.termination().is_none() => {
                return Err(not_understood(line));
            }
            Kind::Summary => {
                self.cursor.summarize(line.number(), line.text)?;
                self.place_early_comments();
            }
            Kind::Prose => self.prose(entry, is_footer)?,
            Kind::Hand(..) | Kind::Turn(_) => return Err(line.error(Complaint::BelowTheMoves)),
            _ => {}
        }
        Ok(())
    }

    fn branch(&mut self, line: Line, number: Option<u32>) -> Result<()> {
        self.close_line(line.number())?;
        self.is_in_branch = true;
        self.cursor.branch(number.ok_or_else(|| line.error(Complaint::NoBranchNumber))?)?;
        (self.is_broken, self.early_comments) = (false, Some(Vec::new()));
        Ok(())
    }

    /// 81Dojo tells some endings only by a last comment, such as `*時間切れにて終局`.
    fn close_line(&mut self, line: usize) -> Result<()> {
        self.place_early_comments();
        let node = self.cursor.node();
        let is_open = node.first_child.is_none() && node.termination().is_none();
        let said = node.comments().last().filter(|text| is_open && text.ends_with("にて終局")).cloned();
        match said.and_then(|text| summary::read(&text, self.cursor.position())) {
            Some(termination) => self.cursor.end(line, termination),
            None => Ok(()),
        }
    }

    /// Between moves, only captions and sentences pass: other words may be a damaged move or another game's title.
    fn prose(&mut self, entry: Entry<'a>, is_footer: bool) -> Result<()> {
        let text = entry.line.text;
        let is_aside = tokens(text).all(|token| matches!(token, Ok(Token::Aside(_))));
        let starts_with_number = text.starts_with(char::is_numeric);
        if !is_aside && (looks_like_play(text) || starts_with_number && self.cursor.termination().is_none()) {
            check_title(entry.line)?;
            return Err(not_understood(entry.line));
        }
        if is_footer || self.cursor.termination().is_some() {
            self.take_text(entry);
        } else if is_aside || text.contains(['図', '。']) || ends_as_lead_in(text) {
            self.comment(text);
        } else {
            return Err(not_understood(entry.line));
        }
        Ok(())
    }

    fn moves(&mut self, line: Line, text: &'a str) -> Result<()> {
        for token in tokens(text) {
            match token? {
                Token::Move(number, spelling, text) => {
                    self.cursor.check_not_ended()?;
                    let expected = self.cursor.position().move_number();
                    if let Some(number) = number.filter(|&number| number != expected) {
                        return Err(Fault::MisnumberedMove { number, expected }.into());
                    }
                    self.cursor.play(line.number(), text, self.cursor.read(&spelling))?;
                }
                Token::Ending(word) => {
                    let termination = summary::read(word, self.cursor.position());
                    self.cursor.end(line.number(), termination.ok_or_else(|| not_understood(line))?)?;
                }
                Token::Time(time) => self.cursor.set_time(time),
                Token::Summary(text) if mentions_a_move(text) => return Err(not_understood(line)),
                Token::Summary(text) => self.cursor.summarize(line.number(), text)?,
                Token::Aside(text) => self.comment(text),
            }
            self.place_early_comments();
        }
        Ok(())
    }
}
