//! SFEN and USI text, both ways.
//!
//! `shogi_usi_parser` reads the pieces and the moves. Its reader of whole positions drops a king in hand and
//! skips moves that it cannot apply, so the splitting and every rule are done here.

use std::fmt;
use std::str::FromStr;

use shogi_usi_parser::FromUsi;

use crate::{Color, Move, MoveError, Piece, PieceKind, Position, PositionError, Setup, SfenError, Square};

/// Few SFENs have more bytes.
const USUAL_LEN: usize = 96;

impl Position {
    /// The most moves that [`from_usi`](Self::from_usi) accepts.
    pub const MAX_MOVES: usize = 10_000;

    /// Reads an SFEN: board, side to move, hands, and a move number that may be left out.
    ///
    /// # Errors
    /// What is wrong with the text, or the rule that the position breaks.
    pub fn from_sfen(sfen: &str) -> Result<Position, PositionError> {
        Setup::from_sfen(sfen)?.position()
    }

    /// Reads the SFEN of a composed problem, which may start with two pawns on a file or with a piece that
    /// can never move. The moves from there keep every rule. The other readers refuse the SFEN of such a position.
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
    /// What is wrong with the text, or which of the other rules the position breaks.
    pub fn from_composed_sfen(sfen: &str) -> Result<Position, PositionError> {
        Setup::from_sfen(sfen)?.composed_position()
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
    /// Any error of [`from_sfen`](Self::from_sfen), or the first move that is not legal.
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
            ["startpos", ..] => return Err(SfenError::AfterStartpos.into()),
            ["sfen", fields @ ..] | fields => read_sfen(fields)?.position()?,
        };
        for (number, text) in (1..).zip(moves) {
            text.parse().and_then(|mv| position.play(mv)).map_err(|cause| PositionError::IllegalMove {
                number,
                text: excerpt(text),
                cause,
            })?;
        }
        Ok(position)
    }

    /// The position as a canonical SFEN, with its move number.
    pub fn to_sfen(&self) -> String {
        Setup::from(self).to_sfen()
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
}

impl Setup {
    /// Reads an SFEN, and checks no rule.
    ///
    /// # Errors
    /// What is wrong with the text.
    pub fn from_sfen(sfen: &str) -> Result<Setup, PositionError> {
        read_sfen(&sfen.split_whitespace().collect::<Vec<&str>>())
    }

    /// The pieces, the side to move and the move number as a canonical SFEN.
    pub fn to_sfen(&self) -> String {
        let mut sfen = String::with_capacity(USUAL_LEN);
        for rank in 1..=9 {
            let mut gap = 0;
            for file in (1..=9).rev() {
                let piece = Square::new(file, rank).and_then(|square| self.piece_at(square));
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || file == 1) {
                    sfen.push(char::from(b'0' + std::mem::take(&mut gap)));
                }
                if let Some(piece) = piece {
                    sfen += piece.name();
                }
            }
            sfen.push(if rank < 9 { '/' } else { ' ' });
        }
        sfen += ["b ", "w "][self.side_to_move.index()];
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND.into_iter().rev() {
                match self.in_hand(color, kind) {
                    0 => {}
                    1 => sfen += Piece::new(color, kind).name(),
                    count => sfen += &format!("{count}{}", Piece::new(color, kind)),
                }
            }
        }
        if sfen.ends_with(' ') {
            sfen.push('-');
        }
        sfen + " " + &self.move_number.to_string()
    }
}

fn read_sfen(fields: &[&str]) -> Result<Setup, PositionError> {
    let (board, side, hands, number) = match *fields {
        [board, side, hands] => (board, side, hands, "1"),
        [board, side, hands, number] => (board, side, hands, number),
        _ => return Err(SfenError::FieldCount.into()),
    };
    if board.split('/').count() != 9 {
        return Err(SfenError::RankCount.into());
    }
    if !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(SfenError::MoveNumber.into());
    }
    let mut setup = Setup::empty();
    for (rank, text) in (1..).zip(board.split('/')) {
        read_rank(&mut setup, rank, text)?;
    }
    setup.side_to_move = shogi_core::Color::from_usi(side).map_err(|_| SfenError::SideToMove)?.into();
    if hands != "-" {
        read_hands(&mut setup, hands)?;
    }
    setup.move_number = number.parse().map_err(|_| PositionError::MoveNumberTooLarge)?;
    Ok(setup)
}

fn read_rank(setup: &mut Setup, rank: u8, text: &str) -> Result<(), SfenError> {
    // The next file to fill is also the number of squares that are left.
    let mut file: u8 = 9;
    for item in text.split_inclusive(|c| c != '+') {
        if let [run @ b'1'..=b'9'] = item.as_bytes() {
            file = file.checked_sub(run - b'0').ok_or(SfenError::RankLength(rank))?;
        } else {
            let piece = read_piece(item).ok_or_else(|| SfenError::Piece(excerpt(item)))?;
            setup.place(Square::new(file, rank).ok_or(SfenError::RankLength(rank))?, piece);
            file -= 1;
        }
    }
    if file == 0 { Ok(()) } else { Err(SfenError::RankLength(rank)) }
}

fn read_hands(setup: &mut Setup, text: &str) -> Result<(), SfenError> {
    for item in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let letter = item.trim_start_matches(|c: char| c.is_ascii_digit());
        let piece =
            read_piece(letter).filter(|piece| piece.kind() != PieceKind::King).ok_or(SfenError::Hands)?;
        let count = &item[..item.len() - letter.len()];
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(u8::MAX) };
        setup.add_to_hand(piece.color(), piece.kind(), count);
    }
    Ok(())
}

fn read_piece(text: &str) -> Option<Piece> {
    shogi_core::Piece::from_usi(text).ok().map(Piece::from)
}

/// The start of some text, short and safe enough for a message.
fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(16).collect()
}

/// Reads anything that [`Position::from_usi`] does, or a list of moves from the usual start, such as `7g7f 3c3d`.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        let start = match text.split_whitespace().next() {
            Some("moves") => "startpos",
            Some(word) if word.parse::<Move>().is_ok() => "startpos moves",
            _ => "",
        };
        Position::from_usi(&format!("{start} {text}"))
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
        f.write_str(&self.to_sfen())
    }
}
