//! The position that the command line names.

use std::path::Path;

use anyhow::{Result, ensure};
use yomisuji_board::{Color, Move, Position};

use crate::notation::MARKS;
use crate::record::Record;

/// The position after `ply` moves of what the words give, or after all of them.
pub fn position(words: &[String], ply: Option<usize>) -> Result<Position> {
    let mut position = match words {
        [] => Position::startpos(),
        [word] if is_path(word) => from_file(Path::new(word))?,
        _ => from_text(&words.join(" "))?,
    };
    let plies = position.moves().count();
    let ply = ply.unwrap_or(plies);
    ensure!(ply <= plies, "--ply {ply} is past the end: the last move is number {plies}");
    (ply..plies).for_each(|_| position.unmake());
    Ok(position)
}

pub fn lacks_a_king(position: &Position) -> bool {
    Color::ALL.iter().any(|&color| position.king(color).is_none())
}

/// A word that cannot be a position is taken for a file, so that a wrong name is reported as one.
fn is_path(word: &str) -> bool {
    let is_position = word == "startpos" || word.parse::<Move>().is_ok();
    let may_be_position = !word.contains('.') && (word.contains(' ') || word.starts_with(MARKS));
    !is_position && (!may_be_position || Path::new(word).exists())
}

fn from_file(path: &Path) -> Result<Position> {
    let record = Record::open(path)?;
    if let Some(foul) = record.foul() {
        eprintln!("note: line {}: the last move, {}, is illegal and is left out", foul.line, foul.text);
    }
    Ok(record.end().clone())
}

/// A move that was typed is meant to be played, so an illegal one is an error even if it is the last.
fn from_text(text: &str) -> Result<Position> {
    if !text.is_ascii() {
        let record = Record::parse(text)?;
        if let Some(foul) = record.foul() {
            anyhow::bail!("move {} ({}) is illegal", record.plies() + 1, foul.text);
        }
        return Ok(record.end().clone());
    }
    let start = match text.split_whitespace().next() {
        Some("moves") => "startpos",
        Some(word) if word.parse::<Move>().is_ok() => "startpos moves",
        _ => "",
    };
    Ok(Position::from_usi(&format!("{start} {text}"))?)
}
