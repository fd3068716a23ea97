//! What an engine sends.

use std::fmt;
use std::str::FromStr;

use yomisuji_board::Move;

use super::words::{Words, one_line, write_field};
use super::{Info, OptionDeclaration, ParseError};

/// What follows `bestmove`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BestMove {
    /// A move, which is not checked for legality.
    Move {
        /// The move.
        best: Move,
        /// The reply that the engine expects, if it names a move.
        ponder: Option<Move>,
    },
    /// `resign`, or the `(none)` of an engine that comes from chess.
    Resign,
    /// `win`: the declaration of an entered king.
    Win,
}

/// What follows `checkmate`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checkmate {
    /// The line of a mate. It is empty if the side to move is mated already.
    Mate(Vec<Move>),
    /// `nomate`: there is no mate.
    NoMate,
    /// `timeout`: the search ended without an answer.
    Timeout,
    /// `notimplemented`: the engine has no mate search.
    NotImplemented,
}

/// A line from an engine to a client.
///
/// Engines print much that the protocol does not know, so only a malformed `bestmove` or `checkmate` fails to
/// parse. An error therefore means that the engine has given a malformed answer to its `go`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// `id name`.
    Name(String),
    /// `id author`.
    Author(String),
    /// `option`.
    Option(OptionDeclaration),
    /// `usiok`.
    UsiOk,
    /// `readyok`.
    ReadyOk,
    /// `info`.
    Info(Box<Info>),
    /// `bestmove`.
    BestMove(BestMove),
    /// `checkmate`.
    Checkmate(Checkmate),
    /// Any other line, such as a banner.
    Other(String),
}

impl FromStr for Reply {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Reply, ParseError> {
        let other = || Reply::Other(line.trim_end().to_owned());
        let malformed = || ParseError(format!("malformed answer: {}", line.trim()));
        let mut words = Words::new(line);
        Ok(match words.next().unwrap_or_default() {
            "id" if words.skip_word("name") => Reply::Name(words.rest().to_owned()),
            "id" if words.skip_word("author") => Reply::Author(words.rest().to_owned()),
            "option" => OptionDeclaration::read(words).map_or_else(other, Reply::Option),
            "usiok" => Reply::UsiOk,
            "readyok" => Reply::ReadyOk,
            "info" => Info::read(words).into(),
            "bestmove" => Reply::BestMove(read_best_move(words).ok_or_else(malformed)?),
            "checkmate" => Reply::Checkmate(read_checkmate(words).ok_or_else(malformed)?),
            _ => other(),
        })
    }
}

fn read_best_move(mut words: Words<'_>) -> Option<BestMove> {
    Some(match words.next()? {
        "resign" | "(none)" => BestMove::Resign,
        "win" => BestMove::Win,
        best => BestMove::Move {
            best: best.parse().ok()?,
            ponder: words.skip_word("ponder").then(|| words.parse()).flatten(),
        },
    })
}

fn read_checkmate(words: Words<'_>) -> Option<Checkmate> {
    Some(match words.peek() {
        Some("nomate") => Checkmate::NoMate,
        Some("timeout") => Checkmate::Timeout,
        Some("notimplemented") => Checkmate::NotImplemented,
        _ => Checkmate::Mate(words.map(|word| word.parse().ok()).collect::<Option<_>>()?),
    })
}

impl From<Info> for Reply {
    fn from(info: Info) -> Reply {
        Reply::Info(Box::new(info))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Name(name) => write!(f, "id name {}", one_line(name)),
            Reply::Author(author) => write!(f, "id author {}", one_line(author)),
            Reply::Option(declaration) => declaration.fmt(f),
            Reply::UsiOk => f.write_str("usiok"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Info(info) => info.fmt(f),
            Reply::BestMove(BestMove::Move { best, ponder }) => {
                write!(f, "bestmove {best}")?;
                write_field(f, "ponder", *ponder)
            }
            Reply::BestMove(BestMove::Resign) => f.write_str("bestmove resign"),
            Reply::BestMove(BestMove::Win) => f.write_str("bestmove win"),
            Reply::Checkmate(Checkmate::Mate(moves)) => {
                f.write_str("checkmate")?;
                moves.iter().try_for_each(|mv| write!(f, " {mv}"))
            }
            Reply::Checkmate(Checkmate::NoMate) => f.write_str("checkmate nomate"),
            Reply::Checkmate(Checkmate::Timeout) => f.write_str("checkmate timeout"),
            Reply::Checkmate(Checkmate::NotImplemented) => f.write_str("checkmate notimplemented"),
            Reply::Other(line) => f.write_str(&one_line(line)),
        }
    }
}
