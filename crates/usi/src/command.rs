//! What a client can say.

mod clocks;
mod go;

use yomisuji_board::Position;

pub(crate) use self::clocks::Clocks;
pub(crate) use self::go::{Go, Task};
use crate::input::MAX_LINE;

/// A command. One that is malformed keeps its kind where the session must still act on it.
pub(crate) enum Command {
    Usi,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position(Result<Box<Position>, String>),
    Go(Box<Go>),
    PonderHit(Box<Go>),
    /// `stop` or `gameover`.
    Stop,
    Quit,
    Eval,
    Draw,
    Blank,
    Invalid(String),
}

impl Command {
    pub(crate) fn parse(line: &str) -> Command {
        let (word, rest) = split_word(line);
        match word {
            "" => Command::Blank,
            "usi" => Command::Usi,
            "isready" => Command::IsReady,
            "setoption" => Command::set_option(rest),
            "usinewgame" => Command::NewGame,
            "position" => Command::Position(
                Position::from_usi(rest).map(Box::new).map_err(|error| format!("bad position: {error}")),
            ),
            "go" => Command::Go(Box::new(Go::parse(rest))),
            "ponderhit" => Command::PonderHit(Box::new(Go::parse(rest))),
            "stop" | "gameover" => Command::Stop,
            "quit" => Command::Quit,
            "eval" => Command::Eval,
            "d" => Command::Draw,
            _ => Command::Invalid(format!("unknown command: {word}")),
        }
    }

    /// Refuses a line of which only the start was read.
    pub(crate) fn too_long(start: &str) -> Command {
        let cause = format!("the line is longer than the limit of {} MiB", MAX_LINE >> 20);
        match split_word(start) {
            ("position", _) => Command::Position(Err(format!("bad position: {cause}"))),
            ("go", rest) => Command::Go(Box::new(Go { error: Some(cause), ..Go::parse(rest) })),
            _ => Command::Invalid(cause),
        }
    }

    fn set_option(text: &str) -> Command {
        let (keyword, rest) = split_word(text);
        let (name, rest) = split_word(rest);
        match (keyword, split_word(rest)) {
            ("name", ("value" | "", value)) if !name.is_empty() => {
                let value = if value == "<empty>" { "" } else { value };
                Command::SetOption { name: name.to_owned(), value: value.to_owned() }
            }
            _ => Command::Invalid(format!(
                "expected `setoption name NAME value VALUE`, not `setoption {text}`"
            )),
        }
    }
}

/// The first word, and the rest with its inner spaces as they were.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
