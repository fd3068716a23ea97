//! The position that the command line names.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use yomisuji_board::{Color, Move, Position};
use yomisuji_record::notation::{mark, parse_line};
use yomisuji_record::{Fault, Notation, Record, diagram, is_link};

use crate::input;
use crate::terminal::causes::Refusal;
use crate::terminal::words::message;
use crate::terminal::{causes, side_name};

/// The position after `ply` moves of what the words give, or after all of them.
pub fn position(words: &[String], ply: Option<usize>) -> Result<Position> {
    let mut position = match words {
        [] => Position::startpos(),
        [word] if is_path(word) => from_file(Path::new(word))?,
        [first, _, ..] if is_path(first) && Path::new(first).is_file() => {
            bail!(message("one-record", &[("path", first)]))
        }
        _ => from_text(&words.join(" "))?,
    };
    let plies = position.moves().count();
    let ply = ply.unwrap_or(plies);
    ensure!(ply <= plies, Refusal::new("ply-past-end", &[("ply", &ply), ("last", &plies)]));
    (ply..plies).for_each(|_| position.unmake());
    Ok(position)
}

/// The board, the hands and the turn, for people.
pub fn board(position: &Position, notation: Notation) -> String {
    let (side, number) = (position.side_to_move(), position.move_number());
    let side = format!("{}{}", mark(side), side_name(side));
    match notation {
        Notation::Usi => position.to_string(),
        _ => {
            format!("{}\n{}", diagram(position), message("to-play", &[("side", &side), ("number", &number)]))
        }
    }
}

pub fn lacks_a_king(position: &Position) -> bool {
    Color::ALL.iter().any(|&color| position.king(color).is_none())
}

/// A word that cannot be a position is taken for a file, so that a wrong name is reported as one.
pub fn is_path(word: &str) -> bool {
    let is_position =
        word == "startpos" || word.parse::<Move>().is_ok() || input::as_link(Path::new(word)).is_some();
    let has_moves = word.starts_with(['▲', '△', '☗', '☖', '▼', '▽'])
        || parse_line(&Position::startpos(), word).map_or_else(
            |error| matches!(error.fault(), Fault::IllegalMove { .. }),
            |moves| !moves.is_empty(),
        );
    let may_be_position =
        word.contains('\n') || !word.contains('.') && (word.contains(char::is_whitespace) || has_moves);
    !is_position && (!may_be_position || Path::new(word).exists())
}

fn from_file(path: &Path) -> Result<Position> {
    let name = input::name_of(path);
    let record = match input::open(path).context(name.clone())?.only() {
        Err(error) if matches!(error.fault(), Fault::SecondGame) => {
            bail!("{name}: {}", message("split-games", &[("cause", &causes::describe(&error))]))
        }
        record => record.context(name.clone())?,
    };
    input::note_faults(&name, &record);
    Ok(record.last_position())
}

fn from_text(text: &str) -> Result<Position> {
    let is_record = !text.is_ascii() || text.trim().contains('\n') || is_link(text);
    Ok(if is_record { typed_record(text)?.last_position() } else { text.parse()? })
}

/// A game may end in an illegal move, but a move that was typed is meant to be played, so that is an error here.
pub fn typed_record(text: &str) -> Result<Record> {
    let record: Record = text.parse()?;
    if let Some(foul) = record.foul() {
        let mut position = record.last_position();
        let text = message("illegal-move", &[("number", &position.move_number()), ("move", &foul.text())]);
        foul.mv().map(|mv| position.play(mv)).transpose().context(text.clone())?;
        bail!(text);
    }
    Ok(record)
}
