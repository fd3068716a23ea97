//! Ways in for the fuzz targets. No other build has this module.

use yomisuji_board::{Color, Position};
use yomisuji_player::{Book, BookFormat, TimeControl};

use crate::clock;
use crate::input::{self, Input, Instruction};
use crate::options::Layers;
use crate::output::notice;
use crate::protocol::{Command, Reply};

/// A line as the session sees it.
pub fn decode(line: &[u8]) -> String {
    input::decode(line).into_owned()
}

/// Reads a line as a session would, short of starting any work, and as a client would.
pub fn read_command(line: &str) {
    let cause = match Input::new(line.as_bytes()).instruction() {
        Instruction::Go(partial) | Instruction::PonderHit(partial) => {
            let _clocks = Color::ALL.map(|side| clock::of(partial.go.clocks, side, TimeControl::default()));
            partial.error
        }
        Instruction::Command(Command::SetOption { name, value }) => {
            Layers::default().set(&name, &value.unwrap_or_default()).err().map(|error| error.to_string())
        }
        Instruction::BadPosition(cause, _) | Instruction::Invalid(cause) => Some(cause),
        _ => None,
    };
    if let Some(notice) = cause.map(|cause| notice(cause).to_string()) {
        assert!(notice.is_ascii() && notice.lines().count() == 1, "{notice:?}");
    }
    let command = line.parse::<Command>().map(|command| command.to_string());
    let reply = line.parse::<Reply>().map(|reply| reply.to_string());
    assert!([command, reply].iter().flatten().all(|written| !written.contains(['\r', '\n'])));
}

/// Reads some bytes as a book of each format, and checks that all it offers for some positions is legal.
pub fn read_books(bytes: &[u8], positions: &[Position]) {
    let ybb = [b"YANE-BINBOOK-V1\0", bytes].concat();
    let files = [BookFormat::Text, BookFormat::Apery, BookFormat::Sbk].map(|format| (bytes.to_vec(), format));
    let books = files.into_iter().chain([(ybb, BookFormat::Ybb)]);
    for book in books.filter_map(|(bytes, format)| Book::from_bytes(bytes, format).ok()) {
        for position in positions {
            for entry in book.moves(position).unwrap_or_default() {
                let mut after = position.clone();
                assert!([entry.mv].into_iter().chain(entry.reply).all(|mv| after.play(mv).is_ok()));
            }
        }
    }
}
