//! Writes the main line as CSA: version 2.2 if that can hold it, and else 3.0.

use yomisuji_board::{Color, Move, Position};

use super::codes::{FIRST_MOVE_KEY, KEYS, piece_code, sign, write_ending};
use super::position;
use crate::handicap;
use crate::node::Step;
use crate::record::{PLAYER_KEYS, Record};
use crate::summary::{Closing, Titles};
use crate::time::Time;
use crate::walk::walk;

/// The starts of the lines that came with version 3.0.
const SINCE_VERSION_3: [&str; 7] =
    ["$TIME:", "$TIME+", "$TIME-", "$MAX_MOVES", "$JISHOGI", "$NOTE", "%MAX_MOVES"];

pub(crate) fn write(record: &Record) -> String {
    let (mut out, titles) = (header(record) + &position::write(record.start()), Titles::of(record));
    walk(record, record.main_line(), |id, position| {
        let node = &record[id];
        let mut foul = None;
        match &node.step {
            Step::Start => {}
            Step::Move(mv) => out += &(move_line(position, *mv) + &time_line(node.time)),
            Step::End(termination) => {
                out.extend(
                    termination.foul_move().map(|(mv, time)| move_line(position, mv) + &time_line(time)),
                );
                let (code, summary) = write_ending(&Closing::new(titles, termination, position));
                out += &format!("%{code}\n{}", time_line(node.time));
                out.extend(summary.map(|summary| format!("'{summary}\n")));
                foul = termination.quoted_foul();
            }
        }
        out.extend(foul.iter().chain(node.comments()).flat_map(|line| ["'*", line, "\n"]));
    });
    let is_new = |line: &str| {
        SINCE_VERSION_3.iter().any(|start| line.starts_with(start))
            || line.starts_with('T') && line.contains('.')
    };
    // Only version 3.0 can say that it is UTF-8.
    let version =
        if !out.is_ascii() || out.lines().any(is_new) { "'CSA encoding=UTF-8\nV3.0\n" } else { "V2.2\n" };
    format!("{version}{out}")
}

fn header(record: &Record) -> String {
    // A space keeps a remark from passing for a comment or a declaration.
    let gap = |remark: &str| if remark.starts_with(['*', 'C', 'e']) { " " } else { "" };
    let mut out: String =
        record.remarks().iter().flat_map(|remark| ["'", gap(remark), remark, "\n"]).collect();
    out.extend(
        Color::ALL.iter().filter_map(|&color| Some(format!("N{}{}\n", sign(color), record.player(color)?))),
    );
    for (key, value) in record.headers() {
        if !value.is_empty() && key != handicap::KEY && !PLAYER_KEYS.as_flattened().contains(&key) {
            out += &field(key, value);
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
        "NOTE" => format!("$NOTE:{}\n", value.replace('\\', "\\\\")),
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
