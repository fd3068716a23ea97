//! What PSN's tags say: the start, the result, and the headers.

use yomisuji_board::{Color, Handicap, Position};

use super::split::{Entry, Part};
use crate::error::{Fault, Result};
use crate::handicap;
use crate::record::Record;

/// The tags that KIF has keys for, in lower case.
const KEYS: [(&str, &str); 6] = [
    ("event", "棋戦"),
    ("date", "開始日時"),
    ("site", "場所"),
    ("venue", "場所"),
    ("opening", "戦型"),
    ("comment", "備考"),
];
/// The handicaps that are not named by a count of pieces, in lower case and without spaces or signs.
const HANDICAPS: [(&str, &str); 9] = [
    ("even", "平手"),
    ("none", "平手"),
    ("lance", "香落ち"),
    ("leftlance", "香落ち"),
    ("rightlance", "右香落ち"),
    ("bishop", "角落ち"),
    ("rook", "飛車落ち"),
    ("rooklance", "飛香落ち"),
    ("rookandlance", "飛香落ち"),
];
const COUNTS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The line and the value of the first tag that has one of these keys and is not blank.
fn find<'a>(entries: &[Entry<'a>], keys: &[&str]) -> Option<(usize, &'a str)> {
    entries.iter().find_map(|&(line, part)| match part {
        Part::Tag(key, value) if keys.iter().any(|known| known.eq_ignore_ascii_case(key)) => {
            Some((line.number(), value.trim())).filter(|tag| !tag.1.is_empty())
        }
        _ => None,
    })
}

/// The positions that the game may start from, the likeliest first. There is at least one.
pub(super) fn starts(entries: &[Entry]) -> Result<Vec<Position>> {
    if let Some((line, sfen)) = find(entries, &["SFEN", "FEN"]) {
        let sfen = sfen.trim_start_matches("sfen ");
        let position = Position::from_composed_sfen(sfen);
        return Ok(vec![position.map_err(|cause| Fault::Position(cause).at(line))?]);
    }
    let Some((line, name)) = find(entries, &["Handicap"]) else {
        return Ok(vec![Handicap::Even.position()]);
    };
    match handicap::named(&japanese_name(name))[..] {
        [] => Err(handicap::unknown(name).at(line)),
        ref named => Ok(named.iter().map(|handicap| handicap.position()).collect()),
    }
}

/// KIF's name for `Rook+Lance`, `2 piece` or `Two Pieces`. Any other name stays as it is.
fn japanese_name(name: &str) -> String {
    let word = name.to_ascii_lowercase().replace(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric(), "");
    if let Some((count, _)) = word.split_once("piece") {
        let spelled = COUNTS.iter().position(|&spelled| spelled == count);
        return spelled.map_or_else(|| count.to_owned(), |index| (index + 2).to_string()) + "枚落ち";
    }
    HANDICAPS.iter().find(|names| names.0 == word).map_or(name, |names| names.1).to_owned()
}

/// The winner that `1-0` or `0-1` names, or `Some(None)` for a draw.
pub(super) fn score(text: &str) -> Option<Option<Color>> {
    match text {
        "1-0" => Some(Some(Color::Black)),
        "0-1" => Some(Some(Color::White)),
        "1/2-1/2" => Some(None),
        _ => None,
    }
}

/// The [`score`] of the `Result` tag.
pub(super) fn result(entries: &[Entry]) -> Option<Option<Color>> {
    score(find(entries, &["Result"])?.1)
}

/// Keeps a tag as a header, unless it is blank or the game itself holds what it says.
pub(super) fn keep(record: &mut Record, key: &str, value: &str) {
    let (lower, value) = (key.to_ascii_lowercase(), value.trim().replace("\\\"", "\""));
    match lower.as_str() {
        _ if value.is_empty() => {}
        "sfen" | "fen" | "handicap" => {}
        "result" if value == "*" || score(&value).is_some() => {}
        "sente" | "black" if record.player(Color::Black).is_none() => record.set_player(Color::Black, &value),
        "gote" | "white" if record.player(Color::White).is_none() => record.set_player(Color::White, &value),
        _ => record.add_header(KEYS.iter().find(|keys| keys.0 == lower).map_or(key, |keys| keys.1), &value),
    }
}
