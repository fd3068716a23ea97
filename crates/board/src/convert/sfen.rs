//! SFEN and USI text, both ways.
//!
//! `shogi_usi_parser` reads one normalised SFEN or move at a time. It skips moves that it cannot apply
//! and checks no position, so the splitting and every rule are done here.

use std::fmt::{self, Write};
use std::str::FromStr;

use shogi_core::PartialPosition;
use shogi_usi_parser::FromUsi;

use crate::error::MAX_MOVES;
use crate::position::Origin;
use crate::{Color, Move, MoveError, Piece, PieceKind, Position, PositionError, Setup, Square};

impl Position {
    /// The most moves that [`from_usi`](Self::from_usi) accepts.
    pub const MAX_MOVES: usize = MAX_MOVES;

    /// Reads an SFEN: board, side to move, hands, and a move number that may be left out.
    ///
    /// # Errors
    /// What is wrong with the text, or the rule that the position breaks.
    pub fn from_sfen(sfen: &str) -> Result<Position, PositionError> {
        read_sfen(&sfen.split_whitespace().collect::<Vec<&str>>(), Origin::Game)
    }

    /// Reads the SFEN of a composed problem, which may start with two pawns on a file or with a piece that
    /// can never move. The moves from there keep every rule. Only this function reads such a position's
    /// text back.
    ///
    /// ```
    /// use yomisuji_board::Position;
    ///
    /// let position = Position::from_composed_sfen("8k/9/9/9/9/9/7p1/7p1/7p1 w p 1")?;
    /// assert!(position.is_legal("P*3e".parse()?) && !position.is_legal("P*2e".parse()?));
    /// assert!(position.legal_moves().iter().all(|&mv| position.is_legal(mv)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_sfen`](Self::from_sfen), but for those two rules.
    pub fn from_composed_sfen(sfen: &str) -> Result<Position, PositionError> {
        read_sfen(&sfen.split_whitespace().collect::<Vec<&str>>(), Origin::Composed)
    }

    /// Reads what follows USI's `position`: `startpos` or `sfen ...`, then perhaps `moves ...`. The words
    /// `position` and `sfen` are optional.
    ///
    /// ```
    /// use yomisuji_board::Position;
    ///
    /// assert_eq!(Position::from_usi("startpos moves 7g7f 3c3d")?.move_number(), 3);
    /// let error = Position::from_usi("startpos moves 7g7a").unwrap_err();
    /// assert_eq!(error.to_string(), "move 1 (7g7a) is illegal: the piece cannot reach that square");
    /// # Ok::<(), yomisuji_board::PositionError>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_sfen`](Self::from_sfen), or the first move that is not legal.
    pub fn from_usi(text: &str) -> Result<Position, PositionError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let words = words.strip_prefix(&["position"]).unwrap_or(&words);
        let (start, moves) = match words.iter().position(|&word| word == "moves") {
            Some(at) => (&words[..at], &words[at + 1..]),
            None => (words, &[][..]),
        };
        if moves.len() > Self::MAX_MOVES {
            return Err(PositionError::TooManyMoves);
        }
        let mut position = match start {
            ["startpos"] => Position::startpos(),
            ["startpos", ..] => return Err(syntax("`moves` must follow `startpos`")),
            ["sfen", fields @ ..] | fields => read_sfen(fields, Origin::Game)?,
        };
        for (number, text) in (1..).zip(moves) {
            text.parse().and_then(|mv| position.play(mv)).map_err(|cause| PositionError::IllegalMove {
                number,
                text: text.chars().take(16).collect(),
                cause,
            })?;
        }
        Ok(position)
    }

    /// The position as a canonical SFEN, with its move number.
    pub fn to_sfen(&self) -> String {
        let mut sfen = String::new();
        self.write_sfen(&mut sfen).expect("a string accepts any text");
        sfen
    }

    /// The initial position and the moves made since, as [`from_usi`](Self::from_usi) reads them.
    pub fn to_usi(&self) -> String {
        let initial = self.initial().to_sfen();
        let start = if initial == Position::startpos().to_sfen() {
            "startpos".to_owned()
        } else {
            format!("sfen {initial}")
        };
        let moves: Vec<String> = self.moves().map(|mv| mv.to_string()).collect();
        if moves.is_empty() { start } else { format!("{start} moves {}", moves.join(" ")) }
    }

    fn write_sfen(&self, out: &mut impl Write) -> fmt::Result {
        for rank in 1..=9 {
            let row: Vec<Option<Piece>> =
                (1..=9).rev().map(|file| self.piece_at(Square::new(file, rank)?)).collect();
            for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(piece) => write!(out, "{piece}")?,
                    None => write!(out, "{}", run.len())?,
                }
            }
            out.write_char(if rank < 9 { '/' } else { ' ' })?;
        }
        out.write_str(["b ", "w "][self.side.index()])?;
        if Color::ALL.iter().all(|&color| self.hand(color).is_empty()) {
            out.write_char('-')?;
        }
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND.into_iter().rev() {
                match self.hand(color).count(kind) {
                    0 => {}
                    1 => write!(out, "{}", Piece::new(color, kind))?,
                    count => write!(out, "{count}{}", Piece::new(color, kind))?,
                }
            }
        }
        write!(out, " {}", self.move_number())
    }
}

fn syntax(cause: &str) -> PositionError {
    PositionError::Syntax(cause.to_owned())
}

fn read_sfen(fields: &[&str], origin: Origin) -> Result<Position, PositionError> {
    let (board, side, hands, number) = match *fields {
        [board, side, hands] => (board, side, hands, "1"),
        [board, side, hands, number] => (board, side, hands, number),
        _ => return Err(syntax("expected a board, a side to move, the hands and a move number")),
    };
    if board.split('/').count() != 9 {
        return Err(syntax("the board must have nine ranks"));
    }
    if !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(syntax("the move number is not a whole number"));
    }
    check_hands(hands)?;
    let parsed =
        PartialPosition::from_usi(&format!("sfen {board} {side} {hands}")).map_err(|error| match error {
            shogi_usi_parser::Error::InvalidInput { description, .. } => syntax(description),
            _ => syntax("unexpected text in the hands"),
        })?;
    let mut setup = Setup::from(&parsed);
    setup.move_number = number.parse().map_err(|_| PositionError::MoveNumberTooLarge)?;
    Position::set_up(&setup, origin)
}

/// Refuses what the parser would lose silently: a king in hand, or counts that overflow.
fn check_hands(hands: &str) -> Result<(), PositionError> {
    let mut total: u32 = 0;
    for item in hands.split_inclusive(|c: char| !c.is_ascii_digit()).filter(|_| hands != "-") {
        let Some(count) = item.strip_suffix(|c: char| "PLNSGBRplnsgbr".contains(c)) else {
            return Err(syntax("a hand holds only P, L, N, S, G, B and R, each after its count"));
        };
        total = total.saturating_add(if count.is_empty() { 1 } else { count.parse().unwrap_or(u32::MAX) });
    }
    if total > 38 { Err(syntax("too many pieces: the hands hold more than a whole set")) } else { Ok(()) }
}

/// Reads an SFEN, or anything else that [`Position::from_usi`] does.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        Position::from_usi(text)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Move, MoveError> {
        shogi_core::Move::from_usi(text).map_err(|_| MoveError::Notation).and_then(Move::try_from)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_sfen(f)
    }
}
