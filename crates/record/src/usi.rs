//! USI's `position` line, or a part of one: an SFEN, or moves from the start of a game.

use yomisuji_board::{Handicap, Move, Position};

use crate::clues::looks_like_play;
use crate::cursor::Cursor;
use crate::error::{Complaint, Error, Fault, Result};
use crate::lines::{Line, Lines};
use crate::link::{self, is_link};
use crate::notation::scanner::Scanner;
use crate::record::Record;
use crate::termination::{Reason, Termination};

/// The words that GUIs put after the last move.
const ENDINGS: [(&str, Reason); 6] = [
    ("resign", Reason::Resignation),
    ("win", Reason::Declaration),
    ("rep_draw", Reason::Repetition),
    ("draw", Reason::Impasse),
    ("timeout", Reason::TimeUp),
    ("break", Reason::Interruption),
];

pub(crate) fn recognizes(text: &str) -> bool {
    let first = first_word(text);
    begins_position(text) || first == "moves" || first.parse::<Move>().is_ok() || pv_of(text).is_some()
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

fn begins_position(text: &str) -> bool {
    let word = first_word(text);
    let is_board =
        word.matches('/').count() >= 5 && word.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    is_board || matches!(word, "position" | "startpos" | "sfen")
}

/// The moves of an engine's `info ... pv 7g7f 3c3d`.
fn pv_of(text: &str) -> Option<&str> {
    let first =
        text.strip_prefix("info ")?.split_once("pv ").filter(|(before, _)| !before.ends_with("multi"));
    first.or_else(|| text.split_once(" pv ")).map(|(_, moves)| moves)
}

/// Each position or link begins a game, and moves may run on over the lines after it.
pub(crate) fn read(lines: &mut Lines) -> Result<Record> {
    let (mut titles, mut game, mut has_begun) = (Vec::new(), Vec::new(), false);
    while let Some(line) = lines.next() {
        if has_begun && (begins_position(line.text) || is_link(line.text)) {
            lines.put_back(line);
            break;
        }
        let is_play =
            !line.text.starts_with('#') && (has_begun || recognizes(line.text) || is_game_link(line, lines));
        has_begun |= is_play;
        if !lines.is_oversized() {
            if is_play { &mut game } else { &mut titles }.push(line);
        }
    }
    lines.check_size()?;
    if let Some(line) = titles.iter().find(|line| !line.text.starts_with('#') && looks_like_play(line.text)) {
        return Err(line.error(Complaint::NotAPositionOrMove));
    }
    let Some(&first) = game.first() else { return Err(Fault::NoMoves.into()) };
    let at_first = |error: Error| error.at(first.number());
    let linked = is_link(first.text).then(|| link::to_usi(first.text)).transpose().map_err(at_first)?;
    let (start, moves) = start(linked.as_deref().unwrap_or(first.text)).map_err(at_first)?;
    let mut cursor = Cursor::new(start);
    cursor.record.remarks = titles.iter().map(|line| line.text.trim_start_matches('#').to_owned()).collect();
    for &line in [Line { text: moves, ..first }].iter().chain(&game[1..]) {
        read_line(&mut cursor, line).map_err(|error| error.at(line.number()))?;
    }
    Ok(cursor.record)
}

/// Whether a line is a link that stands for a game. One with no position may only name the source of the next line.
fn is_game_link(line: Line, after: &Lines) -> bool {
    let is_title =
        || link::to_usi(line.text).is_err() && after.clone().next().is_some_and(|next| recognizes(next.text));
    is_link(line.text) && !is_title()
}

/// The position that a line starts with, and the rest of the line.
fn start(text: &str) -> Result<(Position, &str)> {
    let mut scanner = Scanner::new(text);
    let skip = |scanner: &mut Scanner, word: &str| {
        let is_there = first_word(scanner.rest()) == word && scanner.eat_word(&[word]);
        scanner.skip_spaces();
        is_there
    };
    skip(&mut scanner, "position");
    if !begins_position(text) || skip(&mut scanner, "startpos") {
        return Ok((Handicap::Even.position(), scanner.rest()));
    }
    skip(&mut scanner, "sfen");
    let sfen = scanner.rest();
    for field in 0..4 {
        let word = first_word(scanner.rest());
        if word != "moves" && (field < 3 || word.bytes().all(|byte| byte.is_ascii_digit())) {
            skip(&mut scanner, word);
        }
    }
    Ok((Position::from_composed_sfen(scanner.since(sfen))?, scanner.rest()))
}

fn read_line(cursor: &mut Cursor, line: Line) -> Result<()> {
    let pv = pv_of(line.text);
    if pv.is_some() && cursor.position().last_move().is_some() {
        return Err(line.error(Complaint::AnalysisAfterMoves));
    }
    let mut scanner = Scanner::new(pv.unwrap_or(line.text));
    while scanner.skip_separators() {
        let rest = scanner.rest();
        if let Some(reading) = scanner.reading(cursor.position()) {
            cursor.play(line.number(), scanner.since(rest), reading)?;
            continue;
        }
        let word = scanner.take_while(|c| !c.is_whitespace());
        match ENDINGS.iter().find(|ending| ending.0 == word) {
            Some(&(_, reason)) => {
                cursor.end(line.number(), Termination::in_position(reason, cursor.position()))?
            }
            None if word == "moves" && cursor.position().last_move().is_none() => {}
            None => return Err(Error::syntax(word, Complaint::NotAMove)),
        }
    }
    Ok(())
}

pub(crate) fn write(record: &Record) -> String {
    format!("position {}\n", record.last_position().to_usi())
}
