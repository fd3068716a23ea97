//! Writes KIF, KI2 and BOD, laid out as Kifu for Windows does.

use yomisuji_board::{Color, Handicap, Move, Position};

use super::board::diagram;
use super::fields;
use super::kind::{ENDING_NOTES, Kind, NO_MOVES};
use crate::closing::{Closing, Titles};
use crate::clues::looks_like_board;
use crate::handicap;
use crate::node::{Node, NodeId, Step};
use crate::notation::Notation;
use crate::notation::spelling::{Reading, Spelling};
use crate::record::Record;
use crate::summary;
use crate::walk::{Totals, walk};

const HEADING: &str = "手数----指手---------消費時間--\n";
/// The columns that a move takes.
const KIF_WIDTH: usize = 13;
const KI2_WIDTH: usize = 12;
const KI2_MOVES_IN_A_ROW: usize = 6;

pub(crate) fn write_kif(record: &Record) -> String {
    let (remarks, fields) = remarks_and_fields(record);
    // KIF that did without the line for an even game is not given one.
    let names_even = !record.is_from_kif || record.plies() == 0;
    let mut out = [&remarks, &fields, &start(record, names_even), HEADING].concat();
    let (totals, titles) = (Totals::new(record), Titles::of(record));
    walk(record, record.nodes(), |id, position| {
        let node = &record[id];
        start_branch(&mut out, record, id, position);
        let mut has_branch = node.next_sibling.is_some();
        let mut numbered = |out: &mut String, number: u32, text: &str, time| {
            *out += &kif_line(number, text, totals.seconds(node, time), std::mem::take(&mut has_branch));
        };
        let mut summary = None;
        match &node.step {
            Step::Start => {}
            Step::Move(mv) => numbered(&mut out, position.move_number(), &kif_move(position, *mv), node.time),
            Step::End(termination) => {
                if let Some((mv, time)) = termination.foul_move() {
                    numbered(&mut out, position.move_number(), &kif_move(position, mv), time);
                }
                let closing = Closing::new(titles, termination, position);
                numbered(&mut out, closing.number, closing.word(), node.time);
                let alone = summary::read(closing.word(), position);
                let has_own = termination.summary().is_some();
                summary = if has_own { Some(closing.summary(alone)) } else { closing.needed_summary(alone) };
            }
        }
        notes(&mut out, node);
        out.extend(summary.map(|summary| summary + "\n"));
    });
    out
}

fn kif_move(position: &Position, mv: Move) -> String {
    Spelling { color: None, ..Spelling::with_origin(position, mv) }.text("　")
}

fn kif_line(number: u32, text: &str, time: Option<(u32, u32)>, has_branch: bool) -> String {
    let time = time.map(|(spent, total)| {
        let (hours, minutes) = (total / 3600, total / 60 % 60);
        format!("({:>2}:{:02}/{hours:02}:{minutes:02}:{:02})", spent / 60, spent % 60, total % 60)
    });
    let after = time.unwrap_or_default() + if has_branch { "+" } else { "" };
    let gap = if after.is_empty() { String::new() } else { padding(text, KIF_WIDTH) };
    format!("{number:>4} {text}{gap}{after}\n")
}

/// The spaces that fill `columns` after `text`. There is at least one.
fn padding(text: &str, columns: usize) -> String {
    let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    " ".repeat(columns.saturating_sub(width).max(1))
}

pub(crate) fn write_ki2(record: &Record) -> String {
    let (remarks, fields) = remarks_and_fields(record);
    // json-kifu-format refuses a KI2 that begins with a remark.
    let mut out = [fields, start(record, true), remarks].concat();
    let (mut row, titles) = (Vec::new(), Titles::of(record));
    walk(record, record.nodes(), |id, position| {
        let node = &record[id];
        start_branch(&mut out, record, id, position);
        row.extend(node.mv().map(|mv| ki2_move(position, mv, may_say_same(record, id))));
        row.extend(node.termination().and_then(|end| end.foul_move()).map(|foul| ki2_foul(position, foul.0)));
        let has_notes = !node.comments().is_empty() || !node.bookmarks().is_empty();
        let continues = node.first_child.is_some() && !has_notes && row.len() < KI2_MOVES_IN_A_ROW;
        if !continues && let Some(last) = row.pop() {
            out.extend(row.drain(..).flat_map(|text| [text.clone(), padding(&text, KI2_WIDTH)]));
            out.extend([&last, "\n"]);
        }
        match node.termination() {
            Some(termination) => ki2_ending(&mut out, node, &Closing::new(titles, termination, position)),
            None => notes(&mut out, node),
        }
    });
    if record[record.root()].first_child.is_none() {
        out.extend([NO_MOVES, "\n"]);
    }
    out
}

fn ki2_ending(out: &mut String, node: &Node, closing: &Closing) {
    let (comments, plain) = (comments(node), closing.plain_summary());
    if !comments.is_empty() {
        out.extend([ENDING_NOTES, "\n", &comments]);
    }
    out.extend([&plain, "\n"]);
    let exact = closing.needed_summary(summary::read(&plain, closing.position));
    out.extend(exact.filter(|exact| *exact != plain).map(|exact| format!("#{}\n", closing.as_remark(exact))));
    *out += &bookmarks(node);
}

/// A foul is given its origin only where it would otherwise be read as another move, since few programs read that.
fn ki2_foul(position: &Position, mv: Move) -> String {
    let reading = Spelling::relative(position, mv).read(position, position.last_move().map(Move::to));
    let is_clear = matches!(reading, Reading::Illegal(Some(read)) if read == mv);
    if is_clear { ki2_move(position, mv, true) } else { Notation::Kif.one(position, mv) }
}

/// `同` is padded only where the move would be shorter than the others.
fn ki2_move(position: &Position, mv: Move, may_say_same: bool) -> String {
    let mut spelling = Spelling::relative(position, mv);
    spelling.same &= may_say_same;
    let text = spelling.text("");
    if text.chars().count() < "▲７六歩".chars().count() { spelling.text("　") } else { text }
}

/// json-kifu-format takes the wrong square for a `同` that begins a branch at the second move of another branch.
fn may_say_same(record: &Record, id: NodeId) -> bool {
    !begins_branch(record, id) || !record[id].parent.is_some_and(|parent| begins_branch(record, parent))
}

pub(crate) fn write_bod(record: &Record) -> String {
    let mut position = record.last_position();
    let board = drawing(&position);
    let count = position.move_number() - 1;
    let last = position.last_move().map(|mv| {
        position.unmake();
        format!("{}  ", Spelling { same: false, ..Spelling::relative(&position, mv) }.text(""))
    });
    let (remarks, fields) = remarks_and_fields(record);
    format!("{remarks}{fields}{board}手数＝{count}  {}まで\n", last.unwrap_or_default())
}

/// The starting position: its name, unless a header has that, and its diagram, unless every program knows the name.
fn start(record: &Record, names_even: bool) -> String {
    let (mut out, start) = (String::new(), record.start());
    let handicap = Handicap::of(start);
    let names = |name: &str| {
        handicap::named(name).first().map(|named| named.kif_name()) == handicap.map(Handicap::kif_name)
    };
    let mut stated =
        record.headers().filter(|header| header.0 == handicap::KEY && !header.1.is_empty()).peekable();
    let is_stated = stated.peek().is_some();
    let is_named = handicap.and_then(handicap::preset).is_some() && stated.all(|header| names(header.1));
    let goes_unsaid = |handicap: &Handicap| is_stated || *handicap == Handicap::Even && !names_even;
    if let Some(handicap) = handicap.filter(|handicap| !goes_unsaid(handicap)) {
        out += &format!("{}：{}\n", handicap::KEY, handicap.kif_name());
    }
    if !is_named {
        out += &drawing(start);
    }
    if start.move_number() > 1 {
        out += &format!("手数＝{}  まで\n", start.move_number() - 1);
    }
    out
}

fn drawing(position: &Position) -> String {
    let turn = if position.side_to_move() == Color::Black { "先手番" } else { "後手番" };
    format!("{}\n{turn}\n", diagram(position))
}

/// A header that would be read back as something else, such as a hand or moves, becomes a remark.
fn remarks_and_fields(record: &Record) -> (String, String) {
    let (mut remarks, mut fields) = (String::new(), String::new());
    for remark in record.remarks() {
        let line = format!("#{remark}");
        let is_safe = matches!(Kind::of(line.trim_end()), Kind::Remark(_));
        remarks += &if is_safe { line + "\n" } else { format!("# {remark}\n") };
    }
    let keys = fields::known_keys(record.headers().map(|header| header.0));
    for (key, value) in record.headers() {
        let line = format!("{key}：{value}");
        let is_safe = Kind::of(&line) == Kind::Field(key, value)
            && fields::split(key, value, &keys).is_none()
            && !line.starts_with(['{', '['])
            && !looks_like_board(&line);
        if is_safe { fields.extend([&line, "\n"]) } else { remarks.extend(["# ", &line, "\n"]) }
    }
    (remarks, fields)
}

fn begins_branch(record: &Record, id: NodeId) -> bool {
    record[id].parent.is_some_and(|parent| record[parent].first_child != Some(id))
}

fn start_branch(out: &mut String, record: &Record, id: NodeId, position: &Position) {
    if begins_branch(record, id) {
        // json-kifu-format refuses a blank line after a remark.
        let follows_remark = out.lines().next_back().is_some_and(|line| line.starts_with('#'));
        *out += &format!("{}変化：{}手\n", if follows_remark { "" } else { "\n" }, position.move_number());
    }
}

fn notes(out: &mut String, node: &Node) {
    out.extend([comments(node), bookmarks(node)]);
}

fn comments(node: &Node) -> String {
    let foul = node.termination().and_then(|termination| termination.quoted_foul());
    foul.iter().chain(node.comments()).flat_map(|line| ["*", line, "\n"]).collect()
}

fn bookmarks(node: &Node) -> String {
    node.bookmarks().iter().flat_map(|name| ["&", name, "\n"]).collect()
}
