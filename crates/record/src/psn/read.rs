//! Reads one game of PSN.

use yomisuji_board::{Color, Outcome, Position, Rules};

use super::split::{self, Entry, Part};
use super::tags;
use super::western::{starts_with_move, take_move, take_number};
use crate::clues::looks_like_play;
use crate::cursor::Cursor;
use crate::error::{Complaint, Error, Fault, Result};
use crate::handicap;
use crate::lines::{Line, Lines};
use crate::node::NodeId;
use crate::notation::scanner::Scanner;
use crate::notation::spelling::Reading;
use crate::record::Record;
use crate::summary;
use crate::termination::{Reason, Termination};
use crate::time::Time;

/// The words that stand in place of a move, in lower case: Shogidokoro's, and then other programs'.
const ENDINGS: [(&str, Reason); 13] = [
    ("resigns", Reason::Resignation),
    ("mate", Reason::Checkmate),
    ("timeup", Reason::TimeUp),
    ("sennichite", Reason::Repetition),
    ("jishogi", Reason::Impasse),
    ("interrupt", Reason::Interruption),
    ("resign", Reason::Resignation),
    ("illegalmove", Reason::IllegalMove),
    ("checkmate", Reason::Checkmate),
    ("declarationwin", Reason::Declaration),
    ("maxmovesdraw", Reason::MoveLimit),
    ("repetitiondraw", Reason::Repetition),
    ("repetitionwin", Reason::PerpetualCheck),
];

pub(crate) fn read(lines: &mut Lines) -> Result<Record> {
    let entries = split::next_game(lines)?;
    let read_from = |start| Reader::new(start, tags::result(&entries)).read(&entries);
    handicap::likeliest(tags::starts(&entries)?.into_iter().map(read_from))
}

struct Reader {
    cursor: Cursor,
    /// The score that is stated for the main line, until that line has been given it.
    result: Option<Option<Color>>,
    /// The number that the file gives its first move, which need not be the SFEN's.
    first_number: Option<u32>,
    /// For each open bracket, the node that its branch is an alternative to.
    brackets: Vec<NodeId>,
    is_in_variation: bool,
}

impl Reader {
    fn new(start: Position, result: Option<Option<Color>>) -> Reader {
        let cursor = Cursor::new(start);
        Reader { cursor, result, first_number: None, brackets: Vec::new(), is_in_variation: false }
    }

    fn read(mut self, entries: &[Entry]) -> Result<Record> {
        let mut has_begun = false;
        for &(line, part) in entries {
            match part {
                Part::Tag(key, value) => {
                    has_begun = true;
                    tags::keep(&mut self.cursor.record, key, value);
                }
                Part::Comment(text) => self.comment(text),
                Part::Text(text) if self.is_remark(text, has_begun) => {
                    self.cursor.record.remarks.push(format!(" {}", text.trim_start_matches('#').trim()));
                }
                Part::Text(text) => {
                    has_begun = true;
                    self.play(line, text).map_err(|error| error.at(line.number()))?;
                }
            }
        }
        let last_line = entries.last().map_or(1, |entry| entry.0.number());
        if !self.brackets.is_empty() {
            return Err(Error::syntax("(", Complaint::UnmatchedBracket).at(last_line));
        }
        self.close_main_line(last_line)?;
        Ok(self.cursor.record)
    }

    /// Words above the tags or after the ending are about the file, unless they could be moves.
    fn is_remark(&mut self, text: &str, has_begun: bool) -> bool {
        let is_outside = !has_begun || self.cursor.termination().is_some();
        let is_words = text.starts_with(char::is_alphabetic) && !text.starts_with("Variation");
        text.starts_with('#') || is_outside && is_words && !starts_with_move(text) && !looks_like_play(text)
    }

    /// Shogidokoro has one word for an impasse and a declaration, and says in a comment which it was.
    fn comment(&mut self, text: &str) {
        let is_first = self.cursor.node().comments().is_empty();
        self.cursor.node().add_comment(text);
        if is_first && self.cursor.termination().is_some_and(|end| end.reason == Reason::Impasse) {
            let said = summary::read(text, self.cursor.position()).filter(|said| match said.reason {
                Reason::Declaration => text.contains("勝ち"),
                reason => reason == Reason::MoveLimit,
            });
            if let Some((termination, said)) = self.cursor.termination().zip(said) {
                (termination.reason, termination.winner) = (said.reason, said.winner);
            }
        }
    }

    fn play(&mut self, line: Line, text: &str) -> Result<()> {
        let mut scanner = Scanner::new(text);
        loop {
            scanner.take_while(|c| c.is_whitespace() || matches!(c, '!' | '?' | ',' | '.'));
            if scanner.rest().is_empty() {
                return Ok(());
            } else if let Some(time) = Time::take(&mut scanner) {
                self.cursor.set_time(time);
            } else if scanner.eat(&['(']) {
                self.brackets
                    .push(self.cursor.step_back().ok_or_else(|| Error::syntax("(", Complaint::NotAMove))?);
            } else if scanner.eat(&[')']) {
                self.cursor.return_to(
                    self.brackets.pop().ok_or_else(|| Error::syntax(")", Complaint::UnmatchedBracket))?,
                );
            } else if self.brackets.is_empty() && scanner.eat_word(&["Variation:"]) {
                scanner.skip_spaces();
                let number = scanner.number().ok_or_else(|| line.error(Complaint::NoBranchNumber))?;
                self.variation(line.number(), number)?;
            } else {
                self.step(line.number(), &mut scanner)?;
            }
        }
    }

    /// Shogidokoro's `Variation:6` is KIF's `変化：6手`.
    fn variation(&mut self, line: usize, number: u32) -> Result<()> {
        self.close_main_line(line)?;
        let start = self.cursor.record.start().move_number();
        self.cursor.branch(number.saturating_add(start).saturating_sub(self.first_number.unwrap_or(start)))
    }

    /// Takes a move or an ending, with its number if it has one.
    fn step(&mut self, line: usize, scanner: &mut Scanner) -> Result<()> {
        let number = take_number(scanner);
        let rest = scanner.rest();
        let reading = take_move(scanner).map(|spelling| self.cursor.read(&spelling));
        if let Some(reading) =
            reading.or_else(|| Some(Reading::of(self.cursor.position(), scanner.usi_move()?)))
        {
            self.cursor.check_not_ended()?;
            number.map(|number| self.check_number(number)).transpose()?;
            return self.cursor.play(line, scanner.since(rest), reading);
        }
        let word = match scanner.eat_word(&["Time up", "Time Up"]) {
            true => "timeup",
            false => scanner.take_while(|c| !c.is_whitespace() && !"()".contains(c)),
        };
        let name = word.replace(['-', '.'], "").to_ascii_lowercase();
        if let Some(&(_, reason)) = ENDINGS.iter().find(|ending| ending.0 == name) {
            return self.cursor.end(line, ending(reason, self.cursor.position()));
        }
        match tags::score(word) {
            Some(score) if self.brackets.is_empty() && !self.is_in_variation => self.result = Some(score),
            Some(_) => {}
            None if word == "*" || word.is_empty() => {}
            None if number.is_some()
                && word.len() > 3
                && word.bytes().all(|byte| byte.is_ascii_alphabetic()) =>
            {
                self.cursor.end_by_unknown_word(line, word)?;
            }
            None => return Err(Error::syntax(word, Complaint::NotAMove)),
        }
        Ok(())
    }

    /// Shogidokoro numbers each move, and Western collections each pair, as chess does.
    fn check_number(&mut self, number: u32) -> Result<()> {
        let start = self.cursor.record.start();
        let plies = self.cursor.position().move_number() - start.move_number();
        let pairs = (plies + u32::from(start.side_to_move() == Color::White)) / 2;
        let first = *self.first_number.get_or_insert(number.saturating_sub(plies).max(1));
        let expected = first.saturating_add(plies);
        if number == expected || number == first.saturating_add(pairs) {
            return Ok(());
        }
        Err(Fault::MisnumberedMove { number, expected }.into())
    }

    /// Gives the main line its stated result. That names the winner, where a word such as `Resigns` only implies one.
    fn close_main_line(&mut self, line: usize) -> Result<()> {
        self.is_in_variation = true;
        let Some(winner) = self.result.take() else { return Ok(()) };
        let position = self.cursor.position();
        let reason = match winner {
            None => Reason::Draw,
            Some(winner) if winner == position.side_to_move() => Reason::Unknown,
            Some(_) if position.is_checkmate() => Reason::Checkmate,
            Some(_) => Reason::Resignation,
        };
        match self.cursor.termination() {
            Some(termination) if termination.is_final() => {
                if termination.foul.is_none() {
                    termination.winner = winner.or(termination.winner);
                }
                Ok(())
            }
            _ => self.cursor.end(line, Termination::new(reason, winner)),
        }
    }
}

/// Shogidokoro writes `Sennichite` for a perpetual check too, so the moves must tell which it was.
fn ending(reason: Reason, position: &Position) -> Termination {
    match position.outcome(Rules::default()) {
        Some(outcome @ Outcome::PerpetualCheck(_)) if reason == Reason::Repetition => outcome.into(),
        _ => Termination::in_position(reason, position),
    }
}
