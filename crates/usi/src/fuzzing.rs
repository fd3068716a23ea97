//! Ways in for the fuzz targets. No other build has this module.

use std::path::Path;
use std::time::Duration;

use yomisuji_board::{Color, Position};

use crate::book::Book;
use crate::command::Command;
use crate::options::Options;
use crate::reply::Reply;

/// Reads a line as a session would, short of starting any work.
pub fn read_command(line: &str) {
    let cause = match Command::parse(line) {
        Command::Go(go) | Command::PonderHit(go) => {
            let _clocks = Color::ALL.map(|side| go.clocks.of(side, Duration::from_millis(30)));
            go.error
        }
        Command::SetOption { name, value } => Options::default().set(&name, &value).err(),
        Command::Position(position) => position.err(),
        Command::Invalid(cause) => Some(cause),
        _ => None,
    };
    if let Some(notice) = cause.map(|cause| Reply::Notice(cause).to_string()) {
        assert!(notice.is_ascii() && notice.lines().count() == 1, "{notice:?}");
    }
}

/// Opens a book, and checks that all it offers for a position is legal.
pub fn read_book(path: &Path, position: &Position) {
    let Ok(book) = Book::open(path) else { return };
    for entry in book.moves(position).unwrap_or_default() {
        let mut after = position.clone();
        assert!([entry.mv()].into_iter().chain(entry.reply()).all(|mv| after.play(mv).is_ok()));
    }
}
