//! Reads one game of JKF. Each entry is parsed when the tree reaches it, so that a fault has a line and nested
//! forks need no stack.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use yomisuji_board::{Color, Handicap, Piece, PieceKind, Position, Setup, Square};

use super::schema::{self, Clock, DROP, Entry, Game, Initial, MOTIONS, Place, SIDES, State, Times};
use crate::csa::codes::{kind_of, take_ending};
use crate::cursor::Cursor;
use crate::error::{Complaint, Error, Fault, Result, excerpt};
use crate::handicap;
use crate::lines::{Lines, line_ends};
use crate::node::one_line;
use crate::notation::spelling::{Motion, Reading, Side, Spelling};
use crate::record::{Record, check_branch_depth};
use crate::time::{self, Time};

/// Whether a whole text starts as an object, or as a list of them.
pub(crate) fn recognizes(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// Games may follow one another, alone or in a list.
pub(crate) fn read(lines: &mut Lines) -> Result<Record> {
    let skip = |lines: &mut Lines, marks: [char; 2]| {
        while lines.skip_blanks() && lines.rest().starts_with(marks) {
            lines.advance(1);
        }
    };
    skip(lines, ['[', ',']);
    let (text, first_line) = (lines.rest(), lines.place().line);
    let game = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text));
    let game = game.map_err(|error| json_error(error, text, first_line));
    let game = game.inspect_err(|error| skip_faulty_game(lines, error.line().unwrap_or(first_line)))?.get();
    lines.advance(game.len());
    let size = lines.check_size();
    skip(lines, [']', ',']);
    size?;
    Source { text: game, first_line, line_ends: line_ends(game).collect() }.read()
}

/// Moves on to the next line that starts a game. A game that is cut short takes the next for a part of itself, so
/// that its fault shows only on the line after that.
fn skip_faulty_game(lines: &mut Lines, faulty_line: usize) {
    let starts_game = |text: &str| {
        let key = text.strip_prefix('{').map(str::trim_start).unwrap_or_default();
        ["\"header\"", "\"initial\"", "\"moves\""].iter().any(|first| key.starts_with(first))
    };
    lines.next();
    while lines.skip_blanks() && !(lines.place().line + 1 >= faulty_line && starts_game(lines.rest())) {
        lines.next();
    }
}

/// The error of parsing `text`, which starts on `first_line` of the input.
fn json_error(error: serde_json::Error, text: &str, first_line: usize) -> Error {
    let index = error.line().saturating_sub(1);
    let line = text.split('\n').nth(index).unwrap_or_default();
    let before = &line[..line.ceil_char_boundary(error.column())];
    let near = excerpt(&before[before.ceil_char_boundary(before.len().saturating_sub(30))..]);
    Fault::Json { error: error.into(), near }.at(first_line + index)
}

struct Source<'a> {
    text: &'a str,
    first_line: usize,
    line_ends: Vec<usize>,
}

impl Source<'_> {
    /// The line on which a part of the text starts.
    fn line_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.first_line + self.line_ends.partition_point(|&end| end < offset)
    }

    fn read(&self) -> Result<Record> {
        let game: Game<&RawValue> =
            serde_json::from_str(self.text).map_err(|error| json_error(error, self.text, self.first_line))?;
        let starts = starts(&game).map_err(|error| error.at(self.first_line))?;
        let record = handicap::likeliest(starts.into_iter().map(|start| self.read_from(start, &game)));
        // The usual array stands in for a handicap that is not known, but only as long as the moves fit it.
        let unknown =
            stated_handicap(&game).filter(|name| game.initial.is_none() && handicap::named(name).is_empty());
        match unknown {
            Some(name) if !record.as_ref().is_ok_and(|record| record.foul().is_none()) => {
                Err(handicap::unknown(name).at(self.first_line))
            }
            _ => record,
        }
    }

    fn read_from(&self, start: Position, game: &Game<&RawValue>) -> Result<Record> {
        let mut cursor = Cursor::new(start);
        game.header.0.iter().for_each(|(key, value)| cursor.record.add_header(key, value));
        cursor.record.remarks = game.remarks.iter().map(|remark| one_line(remark)).collect();
        // The lines that are still to be read, each with the number of the move that it replaces, and its depth.
        let mut waiting = vec![(None, 0, game.moves.clone())];
        while let Some((number, depth, entries)) = waiting.pop() {
            check_branch_depth(depth).map_err(|error| error.at(self.line_of(entries[0].get())))?;
            if let Some(number) = number {
                cursor.branch(number).map_err(|error| error.at(self.first_line))?;
            }
            for text in entries {
                let (line, number) = (self.line_of(text.get()), cursor.position().move_number());
                let mut entry: Entry<&RawValue> =
                    serde_json::from_str(text.get()).map_err(|error| json_error(error, text.get(), line))?;
                let forks = entry.forks.drain(..).rev().filter(|fork| !fork.is_empty());
                waiting.extend(forks.map(|fork| (Some(number), depth + 1, fork)));
                take(&mut cursor, line, entry).map_err(|error| error.at(line))?;
            }
        }
        Ok(cursor.record)
    }
}

/// The positions that the game may start from, the likeliest first. There is at least one.
fn starts(game: &Game<&RawValue>) -> Result<Vec<Position>> {
    let named = match (&game.initial, stated_handicap(game)) {
        (Some(Initial { data: Some(state), .. }), _) => {
            return Ok(vec![setup(state).ok_or(Fault::BadJkfStart)?.composed_position()?]);
        }
        (Some(Initial { preset: Some(preset), .. }), _) => {
            let unknown = || Error::syntax(preset, Complaint::UnknownPreset);
            Some(handicap::with_preset(preset)).filter(|named| !named.is_empty()).ok_or_else(unknown)?
        }
        // A converter that does not know a handicap leaves its name in the header, and no preset.
        (_, Some(name)) => handicap::named(name),
        (_, None) => Vec::new(),
    };
    let named = if named.is_empty() { vec![Handicap::Even] } else { named };
    Ok(named.iter().map(|handicap| handicap.position()).collect())
}

fn stated_handicap<'a>(game: &'a Game<&RawValue>) -> Option<&'a str> {
    let names = game.header.0.iter().filter(|header| header.0 == handicap::KEY);
    names.map(|header| header.1.trim()).find(|name| !name.is_empty())
}

fn color(index: u8) -> Option<Color> {
    Color::ALL.get(usize::from(index)).copied()
}

fn setup(state: &State) -> Option<Setup> {
    let mut setup = Setup::empty();
    setup.side_to_move = color(state.color)?;
    setup.move_number = state.move_number.unwrap_or(1);
    for (square, cell) in Square::all().zip(state.board.as_flattened()) {
        if let Some(kind) = &cell.kind {
            setup.place(square, Piece::new(color(cell.color?)?, kind_of(kind.as_bytes())?));
        }
    }
    for (color, hand) in Color::ALL.into_iter().zip(&state.hands) {
        for (kind, &count) in hand.iter().filter(|held| *held.1 > 0) {
            let kind = kind_of(kind.as_bytes()).filter(|kind| PieceKind::IN_HAND.contains(kind))?;
            setup.add_to_hand(color, kind, count.try_into().unwrap_or(u8::MAX));
        }
    }
    Some(setup)
}

fn take(cursor: &mut Cursor, line: usize, entry: Entry<&RawValue>) -> Result<()> {
    if let Some(mv) = &entry.mv {
        play(cursor, line, mv)?;
    }
    if let Some(foul) = &entry.foul {
        play(cursor, line, &foul.mv)?;
        set_time(cursor, foul.time.as_ref());
    }
    if let Some(code) = &entry.special {
        take_ending(cursor, line, code)?;
        if let Some(summary) = entry.summary.as_ref().filter(|summary| summary.starts_with("まで")) {
            cursor.summarize(line, &one_line(summary))?;
        }
    }
    set_time(cursor, entry.time.as_ref());
    entry.comments.iter().for_each(|text| cursor.node().add_comment(text));
    entry.bookmarks.iter().for_each(|name| cursor.node().add_bookmark(name));
    Ok(())
}

fn play(cursor: &mut Cursor, line: usize, mv: &schema::Move) -> Result<()> {
    let position = cursor.position();
    let spelling = spelling(position, mv).ok_or_else(|| Fault::BadJkfMove(position.move_number()))?;
    // A normalised record gives every move its colour, and every move but a drop its origin.
    let drop = (mv.color.is_some() && spelling.from.is_none())
        .then(|| cursor.read(&Spelling { drop: true, ..spelling }));
    let reading =
        drop.filter(|drop| matches!(drop, Reading::Legal(_))).unwrap_or_else(|| cursor.read(&spelling));
    cursor.play(line, &spelling.text(""), reading)
}

fn set_time(cursor: &mut Cursor, times: Option<&Times>) {
    if let Some(Times { now, total }) = times {
        cursor.set_time(Time { spent: now.as_ref().map(millis), total: total.as_ref().map(millis) });
    }
}

fn spelling(position: &Position, mv: &schema::Move) -> Option<Spelling> {
    let square =
        |place: Option<Place>| place.map_or(Some(None), |place| Square::new(place.x, place.y).map(Some));
    let (from, to, kind) = (square(mv.from)?, square(mv.to)?, kind_of(mv.piece.as_bytes())?);
    let relative = mv.relative.as_deref().unwrap_or_default();
    let letter = |letters: [char; 3]| letters.iter().position(|&letter| relative.contains(letter));
    // A record made from CSA may name the piece as it is after promoting.
    let stands: Option<PieceKind> = from.and_then(|from| position.piece_at(from)).map(Piece::kind);
    let promoted = stands.filter(|stands| stands.promoted() == Some(kind));
    Some(Spelling {
        color: mv.color.map_or(Some(None), |index| color(index).map(Some))?,
        to,
        same: to.is_none() && mv.same.filter(|&same| same)?,
        kind: promoted.unwrap_or(kind),
        side: letter(SIDES).map(|index| [Side::Left, Side::Right, Side::Straight][index]),
        motion: letter(MOTIONS).map(|index| [Motion::Forward, Motion::Sideways, Motion::Back][index]),
        promotes: promoted.map(|_| true).or(mv.promote),
        drop: relative.contains(DROP),
        from,
    })
}

fn millis(clock: &Clock) -> u32 {
    let number =
        |value: &Value| value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).unwrap_or(0.0);
    time::millis((clock.h.as_ref().map_or(0.0, number) * 60.0 + number(&clock.m)) * 60.0 + number(&clock.s))
}
