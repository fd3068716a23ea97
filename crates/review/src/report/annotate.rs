//! The record, with the analysis in its comments.
//!
//! The form is ShogiGUI's, which ShogiHome reads too: `**Engines 0 NAME` once, and for each position
//! `**解析 0 深さ 12 評価値 35 読み筋 ▲７六歩(77) …`, where 0 numbers the engine. The first `*` is KIF's own.

use yomisuji_board::{Color, Position};
use yomisuji_record::{Node, Notation, Record};
use yomisuji_search::{Line, Value};
use yomisuji_words::Words;

use super::phrases::Phrases;
use crate::review::Review;
use crate::turn::Turn;

const ENGINE: &str = "Yomisuji";
const ENGINES: &str = "*Engines ";
const ANALYSIS: &str = "*解析 ";
/// What starts a comment of ours that is for people.
const REMARK: &str = "[Yomisuji] ";
/// ShogiHome's own comments, for what it cannot read in ShogiGUI's form: a mate, and a line that starts with 同.
const MATE: &str = "#詰み=";
const LINE: &str = "*読み筋=";
/// The score that ShogiHome writes for a mate.
const MATE_SCORE: i32 = 30_000;

impl Review {
    /// The whole record, with the analysis in the comments of its main line, in the form of ShogiGUI and ShogiHome.
    /// An earlier review of ours is replaced, and other engines' are kept.
    pub fn annotated(&self, words: &Words) -> Record {
        let (mut record, number) = (self.record.clone(), engine_number(&self.record));
        let phrases = Phrases { review: self, words, notation: Notation::Japanese, most_moves: usize::MAX };
        for (ply, id) in self.record.main_line().take(self.turns.len() + 1).enumerate() {
            let mut added = match ply.checked_sub(1) {
                Some(index) => remarks(&phrases, &self.turns[index]),
                None => {
                    let engine = format!("{ENGINES}{number} {ENGINE} {}", env!("CARGO_PKG_VERSION"));
                    let note = self.variations_note(words).map(|note| format!("{REMARK}{note}"));
                    [engine].into_iter().chain(note).collect()
                }
            };
            added.extend(analysis(number, &self.record.position(ply), self.line_at(ply)));
            remove_earlier_review(&mut record[id], number);
            record[id].add_comment(&added.join("\n"));
        }
        record
    }
}

/// Whether a line of a comment is an engine's and not a person's.
pub fn is_analysis(comment: &str) -> bool {
    [ANALYSIS, ENGINES, MATE, LINE, REMARK].iter().any(|start| comment.starts_with(start))
}

/// The engine number of an earlier review of ours in the record.
fn earlier_review(record: &Record) -> Option<u32> {
    numbered(record, ENGINES).find(|(_, name)| name.starts_with(ENGINE)).map(|(number, _)| number)
}

/// The number of an earlier review of ours, or else the next after the other engines'.
fn engine_number(record: &Record) -> u32 {
    let others = numbered(record, ENGINES).chain(numbered(record, ANALYSIS));
    earlier_review(record).or(others.map(|(number, _)| number + 1).max()).unwrap_or(0)
}

/// The engine number and the rest of each comment of the main line that starts in this way.
fn numbered<'a>(record: &'a Record, start: &'a str) -> impl Iterator<Item = (u32, &'a str)> {
    record.main_line().flat_map(|id| record[id].comments()).filter_map(move |line| {
        let (number, rest) = line.strip_prefix(start)?.split_once(' ')?;
        Some((u32::from(number.parse::<u16>().ok()?), rest))
    })
}

fn remove_earlier_review(node: &mut Node, number: u32) {
    let starts = [format!("{ANALYSIS}{number} "), format!("{ENGINES}{number} "), REMARK.to_owned()];
    // ShogiHome's forms bear no name. They are ours where they follow an analysis of ours that needs them.
    let (mut needs_mate, mut needs_line) = (false, false);
    node.retain_comments(|line| {
        if starts.iter().any(|start| line.starts_with(start)) {
            (needs_mate, needs_line) =
                (line.contains(&format!("{MATE_SCORE} ")), starts_with_recapture(line));
            return false;
        }
        let is_ours = std::mem::take(&mut needs_mate) && line.starts_with(MATE);
        !(is_ours || std::mem::take(&mut needs_line) && line.starts_with(LINE))
    });
}

fn starts_with_recapture(analysis: &str) -> bool {
    [" 読み筋 ▲同", " 読み筋 △同"].iter().any(|start| analysis.contains(start))
}

fn analysis(number: u32, position: &Position, line: &Line) -> Vec<String> {
    let score = match line.value() {
        Value::Estimate { cp } => cp,
        Value::Win { winner, .. } => [MATE_SCORE, -MATE_SCORE][winner.index()],
    };
    let moves = Notation::Kif.line(position, line.moves());
    let text = format!("{ANALYSIS}{number} 深さ {} 評価値 {score} 読み筋 {moves} ", line.depth());
    let mate = match line.value() {
        Value::Win { plies: plies @ 1.., winner } => {
            Some(format!("{MATE}{}勝ち:{plies}手", if winner == Color::Black { "先手" } else { "後手" }))
        }
        _ => None,
    };
    // ShogiHome reads a line without the move before it.
    let spelled_out = starts_with_recapture(&text)
        .then(|| format!("{LINE}{}", Notation::KifSquare.each(position, line.moves()).concat()));
    [Some(text), mate, spelled_out].into_iter().flatten().collect()
}

fn remarks(phrases: &Phrases, turn: &Turn) -> Vec<String> {
    let fault = turn.grade().map(|grade| {
        format!("{}: {}; {}", phrases.words.get(grade.name()), phrases.fall(turn), phrases.better(turn))
    });
    let mate = phrases.missed_mate(turn).map(|(verdict, line)| format!("{verdict}: {line}"));
    [fault, mate, phrases.threat(turn)].into_iter().flatten().map(|text| format!("{REMARK}{text}")).collect()
}
