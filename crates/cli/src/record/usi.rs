//! USI's `position` line, or a part of one: an SFEN, or moves from the start of a game.

use anyhow::Result;
use yomisuji_board::{Move, Position};

use super::library::{self, Fault};
use super::{Line, Record, kif};

/// The words that GUIs put after the last move, with KIF's for them.
const ENDINGS: [(&str, &str); 6] = [
    ("resign", "投了"),
    ("win", "入玉勝ち"),
    ("rep_draw", "千日手"),
    ("draw", "持将棋"),
    ("timeout", "切れ負け"),
    ("break", "中断"),
];

fn words<'a>(lines: &'a [Line]) -> impl Iterator<Item = Line<'a>> {
    let lines = lines.iter().filter(|line| !line.text.starts_with('#'));
    lines.flat_map(|&line| line.text.split_whitespace().map(move |text| Line { text, ..line }))
}

fn begins_position(word: &str) -> bool {
    let is_board = word.is_ascii() && word.matches('/').count() >= 5;
    is_board || matches!(word, "position" | "startpos" | "sfen")
}

fn is_move(word: &str) -> bool {
    word.parse::<Move>().is_ok()
}

pub(super) fn recognizes(lines: &[Line]) -> bool {
    words(lines)
        .next()
        .is_some_and(|Line { text, .. }| begins_position(text) || text == "moves" || is_move(text))
}

pub(super) fn read(lines: &[Line]) -> Result<Record> {
    let mut words = words(lines).peekable();
    let first = words.peek().copied().unwrap_or(lines[0]);
    let in_setup = |word: &Line| word.number == first.number && word.text != "moves" && !is_move(word.text);
    let setup: Vec<&str> = std::iter::from_fn(|| words.next_if(in_setup)).map(|word| word.text).collect();
    let start = match setup[..] {
        [] => Position::startpos(),
        _ => Position::from_usi(&setup.join(" ")).map_err(|error| first.error(error))?,
    };
    words.next_if(|word| word.text == "moves");
    let mut record = Record::new(start.clone(), library::kif_header(&start, Default::default())?);
    words.try_for_each(|word| read_word(&mut record, word))?;
    Ok(record)
}

fn read_word(record: &mut Record, word: Line) -> Result<()> {
    let number = record.plies() + 1;
    if begins_position(word.text) {
        return Err(word.error("a second position begins here; a file holds one game"));
    }
    if let Some((_, ending)) = ENDINGS.iter().find(|ending| ending.0 == word.text) {
        if !record.kif.has_ended() {
            record.kif.end(kif::ending_line(number, ending));
        }
        return Ok(());
    }
    let read = |position: &Position| {
        let mv = word.text.parse().map_err(|_| Fault::Unreadable)?;
        if position.is_legal(mv) { Ok(mv) } else { Err(Fault::Illegal) }
    };
    record.play(word, read, |position, mv| kif::move_line(number, position, mv))?;
    record.quote_foul();
    Ok(())
}
