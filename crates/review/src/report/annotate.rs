//! The record, with the analysis in its comments.
//!
//! The form is ShogiGUI's, which ShogiHome reads too: `**Engines 0 NAME` once, and for each position
//! `**解析 0 深さ 12 評価値 35 読み筋 ▲７六歩(77) …`, where 0 numbers the engine. The first `*` is KIF's own.

use yomisuji_board::{Color, Position};
use yomisuji_record::{Node, NodeId, Notation, Record};
use yomisuji_search::{Line, Value};
use yomisuji_words::{Language, Words};

use super::openings::Openings;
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
    /// Each fault's better line is a variation. An earlier review of ours is replaced, and other engines' are kept.
    pub fn annotated(&self, words: &Words) -> Record {
        let (mut record, number) = (self.record.clone(), engine_number(&self.record));
        better_lines(&self.record).for_each(|id| record.remove(id));
        let engine = format!("{ENGINES}{number} {ENGINE} {}", env!("CARGO_PKG_VERSION"));
        let notes = [
            Some(self.provenance.text(words)),
            Openings::new(&self.record).sentence(words),
            self.variations_note(words),
        ];
        let notes = notes.iter().flatten().map(|note| format!("{REMARK}{note}"));
        let start = analysis(number, self.record.start(), &self.turns[0].best);
        replace_comments(
            &mut record[self.record.root()],
            number,
            [engine].into_iter().chain(notes).chain(start),
        );

        let variations = self.variations.iter().map(|(first, review)| (*first, review));
        for (first, review) in [(self.record.node_at(1), self)].into_iter().chain(variations) {
            for (id, turn) in self.record.line_from(first).zip(&review.turns) {
                let after = analysis(number, &review.record.position(turn.ply), &turn.after);
                replace_comments(
                    &mut record[id],
                    number,
                    remarks(words, review, turn).into_iter().chain(after),
                );
                add_better_line(&mut record, id, turn, words);
            }
        }
        record
    }
}

fn replace_comments(node: &mut Node, number: u32, lines: impl Iterator<Item = String>) {
    remove_earlier_review(node, number);
    node.add_comment(&Vec::from_iter(lines).join("\n"));
}

/// Adds a fault's better line as a variation (変化), with a remark on the first and the last move that it adds. It adds
/// nothing if the record has that line already, or is at one of its limits.
fn add_better_line(record: &mut Record, fault: NodeId, turn: &Turn, words: &Words) -> Option<()> {
    let (moves, mut fork) = (turn.better_line()?.moves(), record[fault].parent()?);
    let mut rest = moves.iter();
    let first = loop {
        let &mv = rest.next()?;
        let known = record.children(fork).find(|&child| record[child].mv() == Some(mv));
        match known {
            Some(child) => fork = child,
            // The user's own variation ends here, and must go on ending here.
            None if record.children(fork).next().is_none() => return None,
            None => break record.add_line(fork, &[mv]).ok()?,
        }
    };
    let last = record.add_line(first, rest.as_slice()).unwrap_or(first);
    record[first].add_comment(&format!("{REMARK}{}", words.get("variation-better")));
    record[last].add_comment(&format!("{REMARK}{}", words.get("variation-end")));
    Some(())
}

/// The first node of each variation that an earlier review added, and that nobody has added to since.
pub(crate) fn better_lines(record: &Record) -> impl Iterator<Item = NodeId> {
    let marks = Vec::from_iter(Language::ALL.iter().map(|&language| {
        ["variation-better", "variation-end"].map(|id| format!("{REMARK}{}", Words::new(language).get(id)))
    }));
    let is_untouched = move |&first: &NodeId| {
        let line = Vec::from_iter(record.line_from(first));
        let comments = Vec::from_iter(line.iter().flat_map(|&id| record[id].comments()));
        let is_bare = |&id: &NodeId| record.children(id).count() <= 1 && record[id].bookmarks().is_empty();
        marks.iter().any(|marks| comments.iter().copied().eq(marks))
            && [first, line[line.len() - 1]].iter().all(|&id| !record[id].comments().is_empty())
            && line.iter().all(is_bare)
    };
    record.nodes().flat_map(|id| record.children(id).skip(1)).filter(is_untouched)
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

fn remarks(words: &Words, review: &Review, turn: &Turn) -> Vec<String> {
    let position = &review.before(turn);
    let phrases = Phrases { words, notation: Notation::Japanese, position, turn, most_moves: usize::MAX };
    let fault = turn
        .grade()
        .map(|grade| format!("{}: {}; {}", words.get(grade.name()), phrases.fall(), phrases.better()));
    let mate = phrases.missed_mate().map(|(verdict, line)| format!("{verdict}: {line}"));
    let praise = turn.is_only_move.then(|| words.get("only-move"));
    let book = (review.left_book(turn.side) == Some(turn)).then(|| phrases.left_book());
    [book, fault, mate, praise]
        .into_iter()
        .flatten()
        .chain(phrases.reasons())
        .chain(phrases.threat())
        .map(|text| format!("{REMARK}{text}"))
        .collect()
}
