//! What a book says of a position or a move besides its scores.

use serde::Serialize;
use yomisuji_board::Move;

use super::Id;

/// A position, or one of its moves.
pub(crate) type Place = (Id, Option<Move>);

/// How the games that passed through a position or a move ended. Those that nobody won are drawn or unfinished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    /// The number of games.
    pub games: u32,
    /// Black's wins.
    pub black: u32,
    /// White's wins.
    pub white: u32,
}

impl Results {
    pub(crate) fn plus(self, other: Results) -> Results {
        Results {
            games: self.games.saturating_add(other.games),
            black: self.black.saturating_add(other.black),
            white: self.white.saturating_add(other.white),
        }
    }

    pub(crate) fn rotated(self) -> Results {
        Results { black: self.white, white: self.black, ..self }
    }
}

/// An author's verdict on a move, as ShogiGUI has it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString, strum::FromRepr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mark {
    /// The only move (絶対手).
    Forced = 1,
    /// A good move (好手).
    Good,
    /// A dubious move (疑問手).
    Dubious,
    /// A blunder (悪手).
    Blunder,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) results: Results,
    pub(crate) mark: Option<Mark>,
    pub(crate) comment: String,
}

/// Adds a line to a comment.
pub(crate) fn add_line(comment: &mut String, line: &str) {
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(line);
}

/// Adds the lines of `other` that a comment lacks.
pub(crate) fn merge_comments(comment: &mut String, other: &str) {
    if comment.is_empty() {
        return other.clone_into(comment);
    }
    let new = Vec::from_iter(other.lines().filter(|&line| !comment.lines().any(|old| old == line)));
    new.into_iter().for_each(|line| add_line(comment, line));
}
