//! The record as KIF, with the analysis in its comments.
//!
//! The form is ShogiGUI's, which ShogiHome reads too: `**Engines 0 NAME` once, and for each position
//! `**解析 0 深さ 12 評価値 35 読み筋 ▲７六歩(77) …`, where 0 numbers the engine.

use std::path::Path;

use encoding_rs::SHIFT_JIS;
use yomisuji_board::{Color, Position};

use super::game::{Game, Turn};
use crate::notation::{self, Notation};
use crate::record::Kif;
use crate::value::Value;
use crate::variation::Variation;

const ENGINE: &str = "Yomisuji";
/// What starts a comment of ours that is for people.
const REMARK: &str = "[Yomisuji] ";
/// What starts ShogiHome's comment for a mate, which has no form of ShogiGUI's that it reads.
const MATE: &str = "#詰み=";
/// The score that ShogiHome writes for a mate in this form.
const MATE_SCORE: i32 = 30_000;
const ENCODING_LINE: &str = "#KIF version=2.0 encoding=";

/// Whether a comment, less its `*`, is an engine's and not a person's.
pub fn is_analysis(comment: &str) -> bool {
    ["*解析 ", "*Engines ", MATE, REMARK].iter().any(|start| comment.starts_with(start))
}

/// The bytes of the file. By custom `.kifu` is UTF-8, and `.kif` is Shift_JIS wherever that loses nothing.
pub fn kif(game: &Game, path: &Path) -> Vec<u8> {
    let text = lines(game).join("\r\n");
    let shift_jis = SHIFT_JIS.encode(text.trim_end()).0;
    // The encoder's own flag misses the characters that it swaps for a like one, such as `¥`.
    let is_lossy = SHIFT_JIS.decode(&shift_jis).0 != text.trim_end();
    if is_lossy || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kifu")) {
        format!("{ENCODING_LINE}UTF-8\r\n{}\r\n", text.trim_end()).into_bytes()
    } else {
        [ENCODING_LINE.as_bytes(), b"Shift_JIS\r\n", &shift_jis, b"\r\n"].concat()
    }
}

fn lines(game: &Game) -> Vec<String> {
    let kif = game.record.kif();
    let number = engine_number(kif);
    let mut lines = Vec::new();
    for (ply, section) in kif.sections().iter().enumerate() {
        let turn = ply.checked_sub(1).map(|index| &game.turns[index]);
        let mut added = match turn {
            Some(turn) => remarks(game, turn),
            None => vec![format!("**Engines {number} {ENGINE} {}", env!("CARGO_PKG_VERSION"))],
        };
        added.extend(analysis(
            number,
            &game.record.position(ply),
            turn.map_or(&game.opening, |turn| &turn.after),
        ));

        let mut section = without_earlier_review(section, number);
        // A bookmark follows the comments of its move.
        let last = section.iter().rposition(|line| !line.trim().is_empty() && !line.starts_with('&'));
        let end = last.map_or(0, |index| index + 1);
        section.splice(end..end, added);
        lines.extend(section);
    }
    lines.extend_from_slice(kif.tail());
    lines
}

/// The engine number of an earlier review of ours in the record.
pub fn earlier_review(kif: &Kif) -> Option<u32> {
    numbered(kif, "**Engines ").find(|(_, name)| name.starts_with(ENGINE)).map(|(number, _)| number)
}

/// The number of an earlier review of ours, or else the next after the other engines'.
fn engine_number(kif: &Kif) -> u32 {
    let others = numbered(kif, "**Engines ").chain(numbered(kif, "**解析 "));
    earlier_review(kif).or(others.map(|(number, _)| number + 1).max()).unwrap_or(0)
}

/// The engine number and the rest of each line of the main line that starts in this way.
fn numbered<'a>(kif: &'a Kif, start: &'a str) -> impl Iterator<Item = (u32, &'a str)> {
    kif.sections().iter().flatten().filter_map(move |line| {
        let (number, rest) = line.strip_prefix(start)?.split_once(' ')?;
        Some((u32::from(number.parse::<u16>().ok()?), rest))
    })
}

fn without_earlier_review(section: &[String], number: u32) -> Vec<String> {
    let starts = [format!("**解析 {number} "), format!("**Engines {number} "), format!("*{REMARK}")];
    let mate = format!("*{MATE}");
    let mut was_ours = false;
    let is_kept = |line: &&String| {
        was_ours = starts.iter().any(|start| line.starts_with(start)) || was_ours && line.starts_with(&mate);
        !was_ours && !line.starts_with("#KIF ")
    };
    section.iter().filter(is_kept).cloned().collect()
}

fn analysis(number: u32, position: &Position, line: &Variation) -> Vec<String> {
    let score = match line.value {
        Value::Estimate { cp } => cp,
        Value::Win { winner, .. } => [MATE_SCORE, -MATE_SCORE][winner.index()],
    };
    let write = |position: &Position, mv| {
        format!("{}{} ", notation::mark(position.side_to_move()), notation::kif_move(position, mv))
    };
    let moves = notation::each(position, &line.moves, write).concat();
    let mut lines = vec![format!("**解析 {number} 深さ {} 評価値 {score} 読み筋 {moves}", line.depth)];
    if let Value::Win { plies: plies @ 1.., winner } = line.value {
        lines.push(format!("*{MATE}{}勝ち:{plies}手", if winner == Color::Black { "先手" } else { "後手" }));
    }
    lines
}

fn remarks(game: &Game, turn: &Turn) -> Vec<String> {
    let moves = |line: &Variation| Notation::Japanese.line(&game.before(turn), &line.moves);
    let [best, played] = [&turn.best, &turn.after].map(|line| line.value.chance(turn.side));
    let fault = turn.grade().map(|grade| {
        format!(
            "*{REMARK}{}: winning chance {best:.0}% → {played:.0}%; better: {}",
            grade.name(),
            moves(&turn.best)
        )
    });
    let mate = turn
        .missed_mate
        .as_ref()
        .map(|mate| format!("*{REMARK}missed mate in {}: {}", mate.moves.len(), moves(mate)));
    fault.into_iter().chain(mate).collect()
}
