//! Reads one game of CSA.

use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

use super::codes::{FIRST_MOVE_KEY, KEYS, kind_of, read_ending, side_of};
use super::position;
use crate::clues::looks_like_play;
use crate::cursor::Cursor;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::handicap::Handicap;
use crate::lines::{Line, Lines};
use crate::node::one_line;
use crate::notation::scanner::Scanner;
use crate::notation::spelling::Reading;
use crate::record::{PLAYER_KEYS, Record};
use crate::termination::{Reason, Termination};
use crate::time::Time;

/// What a server sends first.
const GAME_SUMMARY: &str = "BEGIN Game_Summary";

/// Whether a line can only be of this format.
pub(crate) fn recognizes(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or(text).trim_end();
    begins_header(first) || is_setup(first) || parse_move(first).is_some()
}

fn begins_header(text: &str) -> bool {
    matches!(text, "V1" | "V2" | "V2.0" | "V2.1" | "V2.2" | "V3" | "V3.0" | GAME_SUMMARY)
        || ["N+", "N-", "'CSA encoding"].iter().any(|start| text.starts_with(start))
}

fn is_setup(text: &str) -> bool {
    match text.as_bytes() {
        [b'P', b'I' | b'+' | b'-'] => true,
        [b'P', b'I' | b'+' | b'-', next, ..] => next.is_ascii_digit(),
        [b'P', b'1'..=b'9', rest @ ..] => matches!(rest.trim_ascii_start(), [b'*' | b'+' | b'-', ..]),
        _ => false,
    }
}

fn is_play(text: &str) -> bool {
    matches!(text.as_bytes(), [b'+' | b'-', b'0'..=b'9', ..] | [b'%', ..])
}

/// Takes the statements of one game: those before its first move, and the rest. A `/` or a new header ends it.
fn next_game<'a>(lines: &mut Lines<'a>) -> Result<(Vec<Line<'a>>, Vec<Line<'a>>)> {
    let (mut header, mut body, mut has_turn) = (Vec::new(), Vec::new(), false);
    while let Some(line) = lines.next_in_game()? {
        if line.text == "/" {
            // Comments after the last game are its own.
            if lines.clone().all(|line| line.text.starts_with('\'')) {
                continue;
            }
            break;
        }
        if (has_turn || !body.is_empty())
            && !line.text.starts_with(['+', '-', 'T'])
            && (begins_header(line.text) || is_setup(line.text))
        {
            lines.put_back(line);
            break;
        }
        for statement in statements(line) {
            has_turn |= matches!(statement.text, "+" | "-");
            if body.is_empty() && !is_play(statement.text) && !is_verdict(statement.text) {
                &mut header
            } else {
                &mut body
            }
            .push(statement);
        }
    }
    Ok((header, body))
}

/// Whether a line is a server's word on the result, such as `#TIME_UP`.
fn is_verdict(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|c| c.is_ascii_uppercase() || c == b'_'))
}

/// Commas separate statements, except in free text.
fn statements(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut rest = Some(line.text);
    let next = move || {
        let text = rest.take()?;
        let has_commas = text.starts_with(['+', '-', 'T', '%', 'P', 'V', ',']);
        let comma = text.bytes().position(|byte| byte == b',').filter(|_| has_commas);
        rest = comma.map(|at| text[at + 1..].trim_start());
        Some(Line { text: comma.map_or(text, |at| text[..at].trim_end()), ..line })
    };
    std::iter::from_fn(next).filter(|statement| !statement.text.is_empty())
}

pub(crate) fn read(lines: &mut Lines) -> Result<Record> {
    let first_line = lines.place().line;
    let (header, body) = next_game(lines)?;
    if body.is_empty() && !header.iter().any(|line| is_setup(line.text)) {
        return Err(Error::new(ErrorKind::Syntax, "the game has no moves and no position").at(first_line));
    }
    let mut reader = Reader {
        cursor: Cursor::new(start(&header, &body)?, Format::Csa),
        client: None,
        is_named: [false; 2],
    };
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
fn parse_move(text: &str) -> Option<(Color, Option<Square>, Square, PieceKind)> {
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
                self.comment(comment)?;
            } else if !comment.starts_with("CSA encoding") && !comment.starts_with("encoding=") {
                // A header's plain comments are about the file, as KIF's `#` lines are.
                self.cursor.record.remarks.push(comment.to_owned());
            }
        } else if !(self.field(text) || text.len() == 1 || begins_header(text) || is_setup(text)) {
            let is_damaged = matches!(
                text.as_bytes(),
                [b'P', b'1'..=b'9' | b'+' | b'-', ..] | [b'+' | b'-', b'A'..=b'z' | b' ', ..]
            );
            if is_damaged || looks_like_play(text) {
                return Err(line.error("is not a part of a position or a move"));
            }
            self.cursor.record.remarks.push(format!(" {}", text.trim_start_matches('#')));
        }
        Ok(())
    }

    fn name(&mut self, sign: u8, name: &str) {
        let record = &mut self.cursor.record;
        let is_handicap = Handicap::of(record.start()).is_some_and(|handicap| !handicap.is_even());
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
            "NOTE" => value.split("\\\\").map(|part| part.replace("\\n", " ")).collect::<Vec<_>>().join("\\"),
            _ => value.to_owned(),
        };
        let key = KEYS.iter().find(|keys| keys.0 == key).map_or(key, |keys| keys.1);
        self.cursor.record.headers.push((one_line(key.trim()), value.trim().to_owned()));
        true
    }

    fn take(&mut self, line: Line) -> Result<()> {
        let (text, has_ended) = (line.text, self.cursor.termination().is_some());
        match text.split_at_checked(1) {
            Some(("+" | "-", rest)) if is_play(text) || !has_ended && !rest.is_empty() => {
                let reading =
                    read_move(self.cursor.position(), text).ok_or_else(|| line.error("is not a move"))?;
                self.cursor.play(line.number(), text, reading)
            }
            Some(("T", seconds)) if seconds.starts_with(|c: char| c.is_ascii_digit()) => {
                self.cursor.set_time(time(seconds).ok_or_else(|| line.error("is not a time"))?);
                Ok(())
            }
            Some(("%", code)) => self.special_move(code),
            Some(("#", code)) if is_verdict(text) => self.verdict(code),
            Some(("'", comment)) => self.comment(comment),
            _ if self.field(text) => Ok(()),
            _ if (has_ended || text.starts_with('#') || is_protocol(text)) && !looks_like_play(text) => {
                self.cursor.record.remarks.push(format!(" {text}"));
                Ok(())
            }
            _ => Err(line.error("is not a move, a time or an ending")),
        }
    }

    fn special_move(&mut self, code: &str) -> Result<()> {
        let known = read_ending(code, self.cursor.position());
        let is_known = known.is_some();
        self.cursor.end(known.unwrap_or(Termination::new(Reason::Unknown, None)))?;
        if !is_known {
            self.cursor.node().add_comment(&format!("%{code}"));
        }
        Ok(())
    }

    /// A server's word overrules the player's: `%KACHI` may be answered by `#ILLEGAL_MOVE`.
    fn verdict(&mut self, code: &str) -> Result<()> {
        if let ("WIN" | "LOSE", Some(client)) = (code, self.client) {
            return self.overrule(None, Some(if code == "WIN" { client } else { !client }));
        }
        let is_second_line = matches!(code, "DRAW" | "CENSORED") && self.cursor.termination().is_some();
        // In the protocol this code accepts a declaration.
        let code = if code == "JISHOGI" { "KACHI" } else { code };
        match read_ending(code, self.cursor.position()).filter(|_| !is_second_line) {
            Some(said) => self.overrule(Some(said), None),
            None => Ok(()),
        }
    }

    fn overrule(&mut self, said: Option<Termination>, winner: Option<Color>) -> Result<()> {
        self.cursor.end(said.clone().unwrap_or(Termination::new(Reason::Unknown, None)))?;
        if let Some(termination) = self.cursor.termination() {
            if let Some(said) =
                said.filter(|said| termination.foul.is_none() && said.reason != termination.reason)
            {
                (termination.reason, termination.winner) = (said.reason, said.winner);
            }
            termination.winner = winner.or(termination.winner);
        }
        Ok(())
    }

    fn comment(&mut self, text: &str) -> Result<()> {
        if text.starts_with("まで") && self.cursor.termination().is_some() {
            return self.cursor.summarize(text);
        }
        if let Some(summary) = text.strip_prefix("summary:") {
            self.floodgate_summary(summary)?;
        }
        if !(text.starts_with("$END_TIME:") && self.field(text)) {
            self.cursor.node().add_comment(text.strip_prefix('*').unwrap_or(text));
        }
        Ok(())
    }

    /// `time up:name win:name lose`, in which Black comes first.
    fn floodgate_summary(&mut self, summary: &str) -> Result<()> {
        let (code, players) = summary.split_once(':').unwrap_or((summary, ""));
        let said = read_ending(&code.to_ascii_uppercase().replace(' ', "_"), self.cursor.position());
        let winner = match players.rsplit_once(' ') {
            Some((black, "lose")) if black.contains(" win:") => Some(Color::Black),
            Some((black, "win")) if black.contains(" lose:") => Some(Color::White),
            _ => None,
        };
        self.overrule(said, winner)
    }
}

/// Whether a line is a server's, as may follow the moves of a resumed game.
fn is_protocol(text: &str) -> bool {
    ["END ", "AGREE", "START:"].iter().any(|start| text.starts_with(start))
}

/// `12`, or `12.345` since version 3.
fn time(seconds: &str) -> Option<Time> {
    let mut scanner = Scanner::new(seconds);
    let spent = scanner.number()?.saturating_mul(1000).saturating_add(scanner.fraction());
    scanner.rest().is_empty().then_some(Time { spent: Some(spent), total: None })
}
