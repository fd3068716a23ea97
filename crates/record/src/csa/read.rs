//! Reads one game of CSA.

use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

use super::codes::{FIRST_MOVE_KEY, FOUL_COMMENT, KEYS, kind_of, read_ending, side_of, take_ending};
use super::position;
use super::split::{begins_header, is_play, is_setup, is_verdict, next_game};
use crate::clues::looks_like_play;
use crate::cursor::Cursor;
use crate::decode::is_declaration;
use crate::error::{Complaint, Fault, Remedy, Result};
use crate::lines::{Line, Lines};
use crate::notation::spelling::Reading;
use crate::record::{PLAYER_KEYS, Record};
use crate::summary::is_summary;
use crate::termination::{Reason, Termination};
use crate::time::Time;

/// What programs print for a time that they do not have.
const NON_NUMBERS: [&str; 4] = ["NaN", "null", "None", "undefined"];

pub(crate) fn read(lines: &mut Lines) -> Result<Record> {
    let first_line = lines.place().line;
    let (header, body) = next_game(lines)?;
    if body.is_empty() && !header.iter().any(|line| is_setup(line.text)) {
        return Err(Fault::NoMoves.at(first_line));
    }
    let cursor = Cursor::new(start(&header, &body)?);
    let mut reader = Reader { cursor, client: None, is_named: [false; 2], has_verdict: false };
    let mut is_before_turn = true;
    for line in header {
        is_before_turn &= !matches!(line.text, "+" | "-");
        reader.take_header(line, is_before_turn)?;
    }
    for line in body {
        reader.take(line).map_err(|error| error.at(line.number()))?;
    }
    Ok(reader.cursor.record)
}

fn start(header: &[Line], body: &[Line]) -> Result<Position> {
    let setup: Vec<Line> = header.iter().copied().filter(|line| is_setup(line.text)).collect();
    let mut signs = header.iter().filter(|line| line.text.len() == 1).chain(body.first());
    let is_handicap = setup.iter().any(|line| line.text.starts_with("PI") && line.text != "PI");
    let usual = if is_handicap { Color::White } else { Color::Black };
    let turn = signs.find_map(|line| side_of(line.text.as_bytes()[0])).unwrap_or(usual);
    let number = header.iter().find_map(|line| {
        line.text.strip_prefix('$')?.strip_prefix(FIRST_MOVE_KEY)?.strip_prefix(':')?.parse().ok()
    });
    position::read(&setup, turn, number.unwrap_or(1))
}

/// The side, the origin, the destination and the piece that arrives, of `+7776FU`.
pub(super) fn parse_move(text: &str) -> Option<(Color, Option<Square>, Square, PieceKind)> {
    let &[sign, from_file, from_rank, file, rank, a, b] = text.as_bytes() else { return None };
    Some((
        side_of(sign)?,
        position::place(from_file, from_rank)?,
        position::place(file, rank)??,
        kind_of(&[a, b])?,
    ))
}

fn read_move(position: &Position, text: &str) -> Option<Reading> {
    let (color, from, to, kind) = parse_move(text)?;
    let mv = match from {
        _ if color != position.side_to_move() => None,
        None => Move::drop(kind, to),
        Some(from) => {
            let stands = |kind| position.piece_at(from) == Some(Piece::new(color, kind));
            (stands(kind) || stands(kind.unpromoted())).then(|| Move::normal(from, to, !stands(kind)))
        }
    };
    Some(mv.map_or(Reading::Illegal(None), |mv| Reading::of(position, mv)))
}

struct Reader {
    cursor: Cursor,
    /// The side to which a server's `#WIN` or `#LOSE` was sent.
    client: Option<Color>,
    is_named: [bool; 2],
    /// Whether a server has said why the game ended.
    has_verdict: bool,
}

impl Reader {
    fn take_header(&mut self, line: Line, is_before_turn: bool) -> Result<()> {
        let text = line.text;
        if let Some(name) = text.strip_prefix('N').filter(|name| name.starts_with(['+', '-'])) {
            self.name(name.as_bytes()[0], &name[1..]);
        } else if let Some((key @ ("Name+" | "Name-"), name)) = text.split_once(':') {
            self.name(key.as_bytes()[4], name);
        } else if let Some(side) = text.strip_prefix("Your_Turn:") {
            self.client = side.bytes().next().and_then(side_of);
        } else if let Some(comment) = text.strip_prefix('\'') {
            if comment.starts_with('*') || !is_before_turn {
                self.comment(line.number(), comment)?;
            } else if !is_declaration(text) {
                // A header's plain comments are about the file, as KIF's `#` lines are.
                self.cursor.record.remarks.push(comment.to_owned());
            }
        } else if !(self.field(text) || text.len() == 1 || begins_header(text) || is_setup(text)) {
            let is_damaged = matches!(
                text.as_bytes(),
                [b'P', b'1'..=b'9' | b'+' | b'-', ..] | [b'+' | b'-', b'A'..=b'z' | b' ', ..]
            );
            if is_damaged || looks_like_play(text) {
                return Err(line.error(Complaint::NotAPositionOrMove));
            }
            self.cursor.record.remarks.push(format!(" {}", text.trim_start_matches('#')));
        }
        Ok(())
    }

    fn name(&mut self, sign: u8, name: &str) {
        let record = &mut self.cursor.record;
        let is_handicap = record.starts_with_handicap();
        let side = usize::from(sign == b'-');
        // A server's log may give a name twice.
        if !name.is_empty() && !std::mem::replace(&mut self.is_named[side], true) {
            record.set_header(PLAYER_KEYS[side][usize::from(is_handicap)], name);
        }
    }

    /// Takes a line such as `$EVENT:name`, if it is one.
    fn field(&mut self, text: &str) -> bool {
        let Some((key, value)) = text.strip_prefix('$').and_then(|text| text.split_once(':')) else {
            return false;
        };
        let value = match key {
            FIRST_MOVE_KEY => return true,
            "NOTE" => {
                value.split("\\\\").map(|part| part.replace("\\n", "\n")).collect::<Vec<_>>().join("\\")
            }
            _ => value.to_owned(),
        };
        let key = KEYS.iter().find(|keys| keys.0 == key).map_or(key, |keys| keys.1);
        self.cursor.record.add_header(key, &value);
        true
    }

    fn take(&mut self, line: Line) -> Result<()> {
        let (text, has_ended) = (line.text, self.cursor.termination().is_some());
        match text.split_at_checked(1) {
            Some(("+" | "-", rest)) if is_play(text) || !has_ended && !rest.is_empty() => {
                let reading =
                    read_move(self.cursor.position(), text).ok_or_else(|| line.error(Complaint::NotAMove))?;
                self.cursor.play(line.number(), text, reading)
            }
            Some(("T", seconds))
                if !seconds.starts_with(char::is_alphabetic) || NON_NUMBERS.contains(&seconds) =>
            {
                self.time(line, seconds)
            }
            Some(("%", code)) => take_ending(&mut self.cursor, line.number(), code),
            Some(("#", code)) if is_verdict(text) => self.verdict(line.number(), code),
            Some(("'", _)) if !has_ended && self.is_foul_comment(text) => {
                let mut statements = text[FOUL_COMMENT.len()..].splitn(2, ',');
                statements.try_for_each(|text| self.take(Line { text, ..line }))
            }
            Some(("'", comment)) => self.comment(line.number(), comment),
            _ if self.field(text) => Ok(()),
            _ if (has_ended || text.starts_with('#') || is_protocol(text)) && !looks_like_play(text) => {
                self.cursor.record.remarks.push(format!(" {text}"));
                Ok(())
            }
            _ => Err(line.error(Complaint::NotAMoveTimeOrEnding)),
        }
    }

    /// A time has no bearing on the play, so one that cannot be read is a warning, unless a move has run into it.
    fn time(&mut self, line: Line, seconds: &str) -> Result<()> {
        match Time::from_seconds(seconds) {
            Some(time) => self.cursor.set_time(time),
            None if looks_like_play(seconds) || seconds.contains('%') => {
                return Err(line.error(Complaint::NotATime));
            }
            None => self.cursor.record.warnings.push(line.error(Complaint::NotATime).and(Remedy::PassedOver)),
        }
        Ok(())
    }

    fn is_foul_comment(&self, text: &str) -> bool {
        let foul = text.strip_prefix(FOUL_COMMENT).and_then(|statements| statements.split(',').next());
        matches!(foul.and_then(|foul| read_move(self.cursor.position(), foul)), Some(Reading::Illegal(_)))
    }

    /// A server's word overrules the player's: `%KACHI` may be answered by `#ILLEGAL_MOVE`.
    fn verdict(&mut self, line: usize, code: &str) -> Result<()> {
        if let ("WIN" | "LOSE", Some(client)) = (code, self.client) {
            return self.overrule(line, None, Some(if code == "WIN" { client } else { !client }));
        }
        let is_second_line =
            self.has_verdict || matches!(code, "DRAW" | "CENSORED") && self.cursor.termination().is_some();
        // In the protocol this code accepts a declaration.
        let code = if code == "JISHOGI" { "KACHI" } else { code };
        match read_ending(code, self.cursor.position()).filter(|_| !is_second_line) {
            Some(said) => {
                self.has_verdict = said.is_final();
                self.overrule(line, Some(said), None)
            }
            None => Ok(()),
        }
    }

    fn overrule(&mut self, line: usize, said: Option<Termination>, winner: Option<Color>) -> Result<()> {
        if self.cursor.termination().is_none() {
            self.cursor.end(line, said.clone().unwrap_or(Termination::new(Reason::Unknown, None)))?;
        }
        if let Some(termination) = self.cursor.termination() {
            if let Some(said) = said.filter(|said| {
                termination.foul.is_none()
                    && said.reason != termination.reason
                    && (said.is_final() || !termination.is_final())
            }) {
                (termination.reason, termination.winner) = (said.reason, said.winner);
            }
            termination.winner = winner.or(termination.winner);
        }
        Ok(())
    }

    fn comment(&mut self, line: usize, text: &str) -> Result<()> {
        if is_summary(text) && self.cursor.termination().is_some() {
            return self.cursor.summarize(line, text);
        }
        if let Some(summary) = text.strip_prefix("summary:") {
            self.floodgate_summary(line, summary)?;
        }
        if !(text.starts_with("$END_TIME:") && self.field(text)) {
            self.cursor.node().add_comment(text.strip_prefix('*').unwrap_or(text));
        }
        Ok(())
    }

    /// `time up:name win:name lose`, in which Black comes first.
    fn floodgate_summary(&mut self, line: usize, summary: &str) -> Result<()> {
        let (code, players) = summary.split_once(':').unwrap_or((summary, ""));
        let said = read_ending(&code.to_ascii_uppercase().replace(' ', "_"), self.cursor.position());
        let winner = match players.rsplit_once(' ') {
            Some((black, "lose")) if black.contains(" win:") => Some(Color::Black),
            Some((black, "win")) if black.contains(" lose:") => Some(Color::White),
            _ => None,
        };
        self.overrule(line, said, winner)
    }
}

/// Whether a line is a server's, as may follow the moves of a resumed game.
fn is_protocol(text: &str) -> bool {
    ["END ", "AGREE", "START:"].iter().any(|start| text.starts_with(start))
}
