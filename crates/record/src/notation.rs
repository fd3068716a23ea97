//! Moves as Japanese players write them, by the rules of the Japan Shogi Association.
//!
//! ```
//! use yomisuji_board::Position;
//! use yomisuji_record::{Notation, notation};
//!
//! let position = Position::from_sfen("k8/9/9/9/3G1G3/3G5/9/9/8K b - 1").unwrap();
//! let mv = notation::parse_move(&position, "５五金左寄")?;
//! assert_eq!(mv.to_string(), "6e5e");
//! assert_eq!(Notation::Japanese.one(&position, mv), "▲５五金左寄");
//! # Ok::<(), yomisuji_record::Error>(())
//! ```

pub(crate) mod names;
pub(crate) mod scanner;
pub(crate) mod spelling;

use std::str::FromStr;

use yomisuji_board::{Move, Position};

use crate::error::{Complaint, Error, Fault, Result, excerpt};
pub use names::{mark, piece_name, square_name};
use scanner::Scanner;
use spelling::Spelling;

/// How a move is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// As newspapers print it: `▲５八金右`, `△同歩`.
    #[default]
    Japanese,
    /// With the square that it leaves, as in KIF and in GUIs' analysis: `▲５八金(49)`, `△同　歩(23)`, `▲４五角打`.
    Kif,
    /// Like `Kif`, but never with `同`, so that a move can be read without the move before it: `△２四歩(23)`.
    KifSquare,
    /// As engines write it: `4i5h`, `B*4e`.
    Usi,
}

impl Notation {
    /// Writes a move. `position` is the one before the move, in which it must be legal.
    ///
    /// # Panics
    /// If the move starts from an empty square.
    pub fn one(self, position: &Position, mv: Move) -> String {
        match self {
            Notation::Japanese => Spelling::relative(position, mv).text(""),
            Notation::Kif => Spelling::with_origin(position, mv).text("　"),
            Notation::KifSquare => Spelling { same: false, ..Spelling::with_origin(position, mv) }.text(""),
            Notation::Usi => mv.to_string(),
        }
    }

    /// Writes each move of a line that starts from `position`. It stops before an illegal one.
    pub fn each(self, position: &Position, moves: &[Move]) -> Vec<String> {
        let mut position = position.clone();
        let write_and_make = |&mv: &Move| {
            let text = position.is_legal(mv).then(|| self.one(&position, mv))?;
            position.make(mv);
            Some(text)
        };
        moves.iter().map_while(write_and_make).collect()
    }

    /// Writes a line as [`each`](Self::each) does, and joins the moves with spaces.
    pub fn line(self, position: &Position, moves: &[Move]) -> String {
        self.each(position, moves).join(" ")
    }
}

/// Reads `japanese`, `kif` or `usi`.
impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Notation> {
        match name {
            "japanese" => Ok(Notation::Japanese),
            "kif" => Ok(Notation::Kif),
            "usi" => Ok(Notation::Usi),
            _ => Err(Error::syntax(name, Complaint::UnknownNotation)),
        }
    }
}

/// Reads one move in any [`Notation`]. The mark is optional, and a square may be `７六`, `76` or `七六`.
///
/// # Errors
/// If the text is not one move, or the move is illegal, or more than one piece fits it.
pub fn parse_move(position: &Position, text: &str) -> Result<Move> {
    match parse_line(position, text)?[..] {
        [mv] => Ok(mv),
        _ => Err(Error::syntax(text, Complaint::NotOneMove)),
    }
}

/// Reads the moves of a line from `position`, in any [`Notation`].
///
/// # Errors
/// If a move cannot be read, is illegal, or fits more than one piece.
pub fn parse_line(position: &Position, text: &str) -> Result<Vec<Move>> {
    let (mut position, mut scanner, mut moves) = (position.clone(), Scanner::new(text), Vec::new());
    while scanner.skip_separators() {
        let rest = scanner.rest();
        let reading = scanner.reading(&position).ok_or_else(|| Error::syntax(rest, Complaint::NotAMove))?;
        let text = scanner.since(rest);
        let Some(mv) = reading.legal(text)? else {
            let number = position.move_number();
            return Err(Fault::IllegalMove { number, text: excerpt(text), cause: None }.into());
        };
        position.make(mv);
        moves.push(mv);
    }
    Ok(moves)
}
