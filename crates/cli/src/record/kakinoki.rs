//! KIF and KI2, which differ only in how they write moves. KIF lines are kept; KI2 moves are rewritten.

use anyhow::{Result, bail};
use yomisuji_board::{Color, Move, Position};

use super::library::{self, Fault};
use super::{Kif, Line, Record, excerpt, header, ki2, kif};
use crate::notation::MARKS;

/// The most KI2 moves in all the branches of a record.
const MAX_BRANCH_MOVES: usize = 100_000;

/// What a line is.
enum Kind<'a> {
    /// A blank, a comment, a bookmark, or the heading of the moves.
    Aside,
    /// A KIF move or ending, after its number.
    Numbered(usize, &'a str),
    /// KI2 moves, each after a mark.
    Marked,
    /// A result such as `まで76手で後手の勝ち`.
    Summary,
    /// The start of a branch, with the number of its first move.
    Branch(Option<usize>),
    /// A field of the header, or something unknown.
    Other,
}

fn kind(text: &str) -> Kind<'_> {
    let text = text.trim();
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    if text.is_empty() || text.starts_with(['*', '&', '#', '\'']) || text.starts_with(kif::HEADING) {
        Kind::Aside
    } else if let Ok(number) = digits.parse() {
        Kind::Numbered(number, rest.trim_start().trim_start_matches(MARKS))
    } else if text.starts_with(MARKS) {
        Kind::Marked
    } else if text.starts_with("まで") {
        Kind::Summary
    } else if let Some(("変化", number)) = kif::field(text) {
        Kind::Branch(number.trim_end_matches('手').parse().ok())
    } else {
        Kind::Other
    }
}

/// Whether the header stops before this line. A title too can start with a number.
fn ends_header(line: &Line) -> bool {
    match kind(line.text) {
        Kind::Numbered(_, text) => text.starts_with(|c| c == '同' || library::digit(c).is_some()),
        Kind::Marked | Kind::Summary | Kind::Branch(_) => true,
        Kind::Aside | Kind::Other => line.text.trim_start().starts_with(kif::HEADING),
    }
}

fn split_before<'a, 'b>(
    lines: &'a [Line<'b>],
    at: impl Fn(&Line) -> bool,
) -> (&'a [Line<'b>], &'a [Line<'b>]) {
    lines.split_at(lines.iter().position(at).unwrap_or(lines.len()))
}

pub(super) fn read(lines: &[Line]) -> Result<Record> {
    let (header, body) = split_before(lines, ends_header);
    let start = header::position(header)?;
    if start.is_none() && body.is_empty() {
        bail!("line 1: this is not KIF, KI2, CSA or a USI position: it has no moves and no position");
    }
    let heading = usize::from(body.first().is_some_and(|line| matches!(kind(line.text), Kind::Aside)));
    let (header, body) = lines.split_at(header.len() + heading);
    let header = header.iter().map(|line| line.text.to_owned()).collect();
    let mut record = Record::new(start.unwrap_or_else(Position::startpos), header);
    let (main, branches) = split_before(body, |line| matches!(kind(line.text), Kind::Branch(_)));
    read_main_line(&mut record, main)?;
    read_branches(&mut record, branches)?;
    Ok(record)
}

fn read_main_line(record: &mut Record, lines: &[Line]) -> Result<()> {
    let mut expected = None;
    for &line in lines {
        match kind(line.text) {
            Kind::Numbered(_, text) if kif::ending_in(text).is_some() => record.kif.end(line.text.to_owned()),
            Kind::Numbered(number, text) => {
                let read = |position: &Position| library::kif_move(position, text);
                if !record.play(Line { text, ..line }, read, |_, _| line.text.to_owned())? {
                    record.kif.end(line.text.to_owned());
                }
                if let Some(expected) = expected.replace(number.saturating_add(1)).filter(|&n| n != number) {
                    return Err(line.error(format_args!("move {number} stands where move {expected} should")));
                }
            }
            Kind::Marked => marked(line).try_for_each(|token| read_marked(record, token))?,
            Kind::Summary => {
                if !record.kif.has_ended() {
                    end_with(&mut record.kif, &record.end, line.text);
                }
                record.kif.end(line.text.to_owned());
            }
            Kind::Other if !record.kif.has_ended() && kif::field(line.text).is_none_or(is_time) => {
                return Err(line.error(format_args!("`{}` is not a move or a comment", excerpt(line.text))));
            }
            Kind::Aside | Kind::Other | Kind::Branch(_) => record.kif.push(line.text.to_owned()),
        }
    }
    Ok(())
}

/// Whether what looks like a field is a damaged move, split at the colon of its time.
fn is_time((key, _): (&str, &str)) -> bool {
    key.contains('(')
}

/// The moves of a KI2 line, each with its mark.
fn marked(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let starts = line.text.match_indices(MARKS).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([line.text.len()]);
    starts.zip(ends).map(move |(start, end)| Line { text: line.text[start..end].trim_end(), ..line })
}

fn is_marked_ending(token: Line) -> bool {
    kif::ending_in(token.text.trim_start_matches(MARKS)).is_some()
}

fn marked_move(position: &Position, token: Line) -> Result<Move, Fault> {
    let side = if token.text.starts_with(&MARKS[..3]) { Color::Black } else { Color::White };
    let mv = ki2::find(position, token.text.trim_start_matches(MARKS))?;
    if side == position.side_to_move() { Ok(mv) } else { Err(Fault::Illegal) }
}

fn read_marked(record: &mut Record, token: Line) -> Result<()> {
    let number = record.plies() + 1;
    let write = |position: &Position, mv| kif::move_line(number, position, mv);
    if is_marked_ending(token) {
        if !record.kif.has_ended() {
            end_with(&mut record.kif, &record.end, token.text);
        }
    } else if !record.play(token, |position| marked_move(position, token), write)? {
        record.quote_foul();
    }
    Ok(())
}

/// Writes the numbered line by which KIF ends a game.
fn end_with(kif: &mut Kif, position: &Position, text: &str) {
    if let Some(word) = library::ki2_ending(position, text) {
        kif.end(kif::ending_line(position.move_number() as usize, &word));
    }
}

/// Branches are not reviewed, so a fault in one is no error: the moves from there on become comments.
fn read_branches(record: &mut Record, lines: &[Line]) -> Result<()> {
    let mut position = record.end.clone();
    // Whether `position` is where the text has got to, in a branch of KI2.
    let mut following = false;
    let mut moves = 0;
    for &line in lines {
        match kind(line.text) {
            Kind::Marked => {
                for token in marked(line) {
                    moves += 1;
                    if moves > MAX_BRANCH_MOVES {
                        bail!(line.error(format_args!(
                            "more moves in branches than the limit of {MAX_BRANCH_MOVES}"
                        )));
                    }
                    following = following && follow(&mut record.kif, &mut position, token);
                    if !following {
                        record.kif.end(format!("*{}", token.text));
                    }
                }
                continue;
            }
            Kind::Branch(number) => following = number.is_some_and(|number| go_back(&mut position, number)),
            Kind::Summary if following => end_with(&mut record.kif, &position, line.text),
            Kind::Numbered(..) => following = false,
            Kind::Aside | Kind::Summary | Kind::Other => {}
        }
        record.kif.end(line.text.to_owned());
    }
    Ok(())
}

/// Makes and writes a move of a branch, if it is legal.
fn follow(kif: &mut Kif, position: &mut Position, token: Line) -> bool {
    let Ok(mv) = marked_move(position, token) else { return false };
    kif.end(kif::move_line(position.move_number() as usize, position, mv));
    position.make(mv);
    true
}

/// A branch leaves the line that was written last, before its move of this number.
fn go_back(position: &mut Position, number: usize) -> bool {
    for _ in number..position.move_number() as usize {
        position.unmake();
    }
    position.move_number() as usize == number
}
