//! Writes the main line as CSA: version 2.2, which more programs read, unless a time has a fraction of a second.

use yomisuji_board::{Color, Move, Position};

use super::codes::{FIRST_MOVE_KEY, FOUL_COMMENT, KEYS, piece_code, sign, write_ending};
use super::position;
use crate::closing::{Closing, Titles};
use crate::decode::is_declaration;
use crate::handicap;
use crate::node::Step;
use crate::record::{NOTE_KEY, Record, side_of_key};
use crate::time::Time;
use crate::walk::walk;

pub(crate) fn write(record: &Record) -> String {
    let (mut out, titles) = (header(record) + &position::write(record.start()), Titles::of(record));
    walk(record, record.main_line(), |id, position| {
        let node = &record[id];
        let mut foul = None;
        match &node.step {
            Step::Start => {}
            Step::Move(mv) => out += &(move_line(position, *mv) + &time_line(node.time)),
            Step::End(termination) => {
                if let Some((mv, time)) = termination.foul_move() {
                    let statements = move_line(position, mv) + &time_line(time);
                    out += &format!("{FOUL_COMMENT}{}\n", statements.trim_end().replace('\n', ","));
                }
                let closing = Closing::new(titles, termination, position);
                let (code, summary) = write_ending(&closing);
                out += &format!("%{code}\n{}", time_line(node.time));
                out.extend(summary.map(|summary| format!("'{}\n", closing.as_remark(summary))));
                foul = termination.quoted_foul();
            }
        }
        out.extend(foul.iter().chain(node.comments()).flat_map(|line| ["'*", line, "\n"]));
    });
    let has_fraction = out.lines().any(|line| line.starts_with('T') && line.contains('.'));
    // To a reader of version 2.2 the declaration is a comment.
    let declaration = if has_fraction || !out.is_ascii() { "'CSA encoding=UTF-8\n" } else { "" };
    format!("{declaration}{}\n{out}", if has_fraction { "V3.0" } else { "V2.2" })
}

fn header(record: &Record) -> String {
    let mut out = String::new();
    for remark in record.remarks() {
        // A space keeps a remark from passing for a comment, a declaration or a foul.
        let line = format!("'{remark}\n");
        let is_safe = !line.starts_with("'*") && !is_declaration(&line) && !line.starts_with(FOUL_COMMENT);
        out += &if is_safe { line } else { format!("' {remark}\n") };
    }
    out.extend(
        Color::ALL.iter().filter_map(|&color| Some(format!("N{}{}\n", sign(color), record.player(color)?))),
    );
    for (key, text) in record.joined_headers() {
        let is_name = |value: &str| side_of_key(key).is_some_and(|side| record.player(side) == Some(value));
        if key == NOTE_KEY && !text.trim().is_empty() {
            out += &format!("$NOTE:{}\n", text.replace('\\', "\\\\").replace('\n', "\\n"));
        } else if key != handicap::KEY {
            out.extend(
                text.lines()
                    .filter(|value| !value.is_empty() && !is_name(value))
                    .map(|value| field(key, value)),
            );
        }
    }
    let number = record.start().move_number();
    out.extend((number > 1).then(|| format!("${FIRST_MOVE_KEY}:{number}\n")));
    out
}

/// A value that does not have the standard's form keeps KIF's key, which other readers pass over.
fn field(key: &str, value: &str) -> String {
    let has_only = |others: &str| value.chars().all(|c| c.is_ascii_digit() || others.contains(c));
    let fits = |code: &str| match code {
        "TIME_LIMIT" => has_only(":+") && value.contains(':'),
        "TIME" | "TIME+" | "TIME-" => has_only("+.") && value.contains('+'),
        "START_TIME" | "END_TIME" => has_only("/: "),
        _ => true,
    };
    match KEYS.iter().find(|keys| keys.1 == key && fits(keys.0)).map_or(key, |keys| keys.0) {
        FIRST_MOVE_KEY => format!("' {key}:{value}\n"),
        key => format!("${key}:{value}\n"),
    }
}

fn move_line(position: &Position, mv: Move) -> String {
    let (file, rank) = mv.from().map_or((0, 0), |from| (from.file(), from.rank()));
    let (piece, to) = (position.piece_after(mv), mv.to());
    format!("{}{file}{rank}{}{}{}\n", sign(piece.color()), to.file(), to.rank(), piece_code(piece.kind()))
}

fn time_line(time: Time) -> String {
    match time.spent {
        None => String::new(),
        Some(millis) if millis % 1000 == 0 => format!("T{}\n", millis / 1000),
        Some(millis) => format!("T{}.{:03}\n", millis / 1000, millis % 1000),
    }
}
