//! The line of a move, and the comment line in which Yomisuji keeps what the format has no field for.

use std::io::{self, Write};

use yomisuji_board::Move;

use crate::graph::Entry;
use crate::graph::notes::Notes;

/// The move, its reply, score, depth and count.
const FIELDS: usize = 5;
/// The ways to write that a field is missing.
const NOTHING: [&str; 5] = ["", "none", "None", "resign", "win"];
/// The start of a comment that holds results or a mark, with the version of its syntax.
const DATA: &str = "yomisuji/1";

pub(super) struct Fields<'a> {
    pub(super) mv: Move,
    pub(super) reply: Option<Move>,
    pub(super) score: Option<i32>,
    pub(super) depth: u32,
    pub(super) count: Option<u64>,
    /// Whether some field could not be read, and is taken to be missing.
    pub(super) is_garbled: bool,
    /// What follows the fields.
    pub(super) comment: &'a str,
}

impl Fields<'_> {
    pub(super) fn parse(line: &str) -> Option<Fields<'_>> {
        let end = line.bytes().position(|byte| byte == b'#' || byte == b'/').unwrap_or(line.len());
        let text = line[..end].trim_ascii_end();
        let is_space = |byte: u8| byte == b' ' || byte == b'\t';
        // ShogiHome leaves a field that it does not know empty. Any other run of spaces only aligns columns.
        let keeps_empty = text.bytes().filter(|&byte| is_space(byte)).count() == FIELDS - 1;
        let mut at = 0;
        let mut field = || {
            let rest = if keeps_empty { &text[at..] } else { text[at..].trim_ascii_start() };
            let len = rest.bytes().position(is_space).unwrap_or(rest.len());
            at = text.len().min(text.len() - rest.len() + len + 1);
            &rest[..len]
        };
        let (mv, texts) = (field().parse().ok()?, [field(), field(), field(), field()]);
        let (reply, score, depth, count) =
            (texts[0].parse().ok(), texts[1].parse().ok(), texts[2].parse().ok(), texts[3].parse().ok());
        let is_read = [reply.is_some(), score.is_some(), depth.is_some(), count.is_some()];
        let is_garbled = texts.iter().zip(is_read).any(|(text, is_read)| !is_read && !NOTHING.contains(text));
        Some(Fields {
            mv,
            reply,
            score,
            depth: depth.unwrap_or(0),
            count,
            is_garbled,
            comment: line[at..].trim_ascii_start(),
        })
    }
}

/// Whether a line starts as a move does, with a square or a drop.
pub(super) fn looks_like_a_move(line: &str) -> bool {
    matches!(line.as_bytes(), [b'0'..=b'9', b'a'..=b'z', b'0'..=b'9', ..] | [b'A'..=b'Z' | b'a'..=b'z', b'*', ..])
}

/// Writes a move's line. `none` for a missing score is ShogiHome's custom, and YaneuraOu reads it as 0.
pub(super) fn write_entry(entry: Entry, out: &mut Vec<u8>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    match entry.reply {
        Some(reply) => write!(out, "{} {reply} ", entry.mv)?,
        None => write!(out, "{} none ", entry.mv)?,
    }
    out.extend(entry.score().map_or("none", |score| digits.format(score)).as_bytes());
    out.push(b' ');
    let has_depth = entry.score().is_some() || entry.depth > 0;
    out.extend(if has_depth { digits.format(entry.depth) } else { "none" }.as_bytes());
    if let Some(count) = entry.count() {
        out.push(b' ');
        out.extend(digits.format(count).as_bytes());
    }
    out.push(b'\n');
    Ok(())
}

/// Reads a comment such as `yomisuji/1 games=12 black=7 white=5 mark=good`, if every word of it is known.
pub(super) fn parse_data(comment: &str) -> Option<Notes> {
    let mut notes = Notes::default();
    for word in comment.strip_prefix(DATA)?.strip_prefix(' ')?.split(' ') {
        match word.split_once('=')? {
            ("games", games) => notes.results.games = games.parse().ok()?,
            ("black", wins) => notes.results.black = wins.parse().ok()?,
            ("white", wins) => notes.results.white = wins.parse().ok()?,
            ("mark", mark) => notes.mark = Some(mark.parse().ok()?),
            _ => return None,
        }
    }
    Some(notes)
}

pub(super) fn write_data(notes: &Notes, out: &mut Vec<u8>) -> io::Result<()> {
    let Notes { results, mark, .. } = notes;
    let has_results = *results != Default::default();
    if has_results || mark.is_some() {
        write!(out, "#{DATA}")?;
        if has_results {
            write!(out, " games={} black={} white={}", results.games, results.black, results.white)?;
        }
        if let Some(mark) = mark {
            write!(out, " mark={mark}")?;
        }
        out.push(b'\n');
    }
    Ok(())
}
