//! What a client sends.

use std::fmt;
use std::str::FromStr;

use yomisuji_board::Position;

use super::go::PartialGo;
use super::words::{Words, one_line, read_value, show_value, write_field};
use super::{Clocks, Go, ParseError};

/// How a game ended for the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum GameResult {
    /// `win`.
    Win,
    /// `lose`.
    Lose,
    /// `draw`.
    Draw,
}

/// A line from a client to an engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// `usi`: asks for the engine's name and options.
    Usi,
    /// `isready`: asks the engine to finish loading and answer `readyok`.
    IsReady,
    /// `setoption`: gives an option a value.
    SetOption {
        /// The option's name.
        name: String,
        /// Its value, which may be empty. A button has none.
        value: Option<String>,
    },
    /// `usinewgame`: the next position is of a new game.
    NewGame,
    /// `position`, with the moves that led to it. They are all legal.
    Position(Box<Position>),
    /// `go`. Words that are not arguments are ignored, as the protocol asks.
    Go(Go),
    /// `ponderhit`. Some clients send the clocks here instead of with `go ponder`.
    PonderHit(Clocks),
    /// `stop`: ends the search, and asks for its answer.
    Stop,
    /// `gameover`. Some clients give no result.
    GameOver(Option<GameResult>),
    /// `quit`: ends the engine.
    Quit,
}

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Command, ParseError> {
        let mut words = Words::new(line);
        Ok(match words.next().unwrap_or_default() {
            "usi" => Command::Usi,
            "isready" => Command::IsReady,
            "setoption" => set_option(words.rest())?,
            "usinewgame" => Command::NewGame,
            "position" => match Position::from_usi(words.rest()) {
                Ok(position) => Command::Position(Box::new(position)),
                Err(error) => return Err(ParseError(format!("bad position: {error}"))),
            },
            "go" => Command::Go(PartialGo::parse(words.rest()).complete()?),
            "ponderhit" => Command::PonderHit(PartialGo::parse(words.rest()).complete()?.clocks),
            "stop" => Command::Stop,
            "gameover" => Command::GameOver(words.parse()),
            "quit" => Command::Quit,
            word => return Err(ParseError(format!("unknown command: {word}"))),
        })
    }
}

fn set_option(arguments: &str) -> Result<Command, ParseError> {
    let mut words = Words::new(arguments);
    match (words.next(), words.until(&["value"])) {
        (Some("name"), name) if !name.is_empty() => Ok(Command::SetOption {
            name: name.to_owned(),
            value: words.next().map(|_| read_value(words.rest())),
        }),
        _ => Err(ParseError(format!(
            "expected `setoption name NAME value VALUE`, not `setoption {arguments}`"
        ))),
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Usi => f.write_str("usi"),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption { name, value } => {
                write!(f, "setoption name {}", one_line(name))?;
                write_field(f, "value", value.as_deref().map(show_value))
            }
            Command::NewGame => f.write_str("usinewgame"),
            Command::Position(position) => write!(f, "position {}", position.to_usi()),
            Command::Go(go) => go.fmt(f),
            Command::PonderHit(clocks) => f.write_str("ponderhit").and_then(|()| clocks.write(f)),
            Command::Stop => f.write_str("stop"),
            Command::GameOver(Some(result)) => write!(f, "gameover {result}"),
            Command::GameOver(None) => f.write_str("gameover"),
            Command::Quit => f.write_str("quit"),
        }
    }
}
