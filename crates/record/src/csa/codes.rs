//! CSA's names for pieces, endings and headers. JKF shares the first two.

use yomisuji_board::{Color, PieceKind, Position};

use crate::closing::Closing;
use crate::cursor::Cursor;
use crate::error::Result;
use crate::termination::{Reason, Termination};

/// The codes of the pieces, in the order of `PieceKind`.
const PIECES: [&str; 14] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

/// The standard's codes for endings.
const ENDINGS: [(&str, Reason); 11] = [
    ("TORYO", Reason::Resignation),
    ("TSUMI", Reason::Checkmate),
    ("TIME_UP", Reason::TimeUp),
    ("ILLEGAL_MOVE", Reason::IllegalMove),
    ("KACHI", Reason::Declaration),
    ("SENNICHITE", Reason::Repetition),
    ("JISHOGI", Reason::Impasse),
    ("MAX_MOVES", Reason::MoveLimit),
    ("HIKIWAKE", Reason::Draw),
    ("FUZUMI", Reason::NoMate),
    ("CHUDAN", Reason::Interruption),
];
/// The codes of servers: in the protocol, and in Floodgate's summary.
const SERVER_ENDINGS: [(&str, Reason); 9] = [
    ("RESIGN", Reason::Resignation),
    ("OUTE_SENNICHITE", Reason::PerpetualCheck),
    ("ABNORMAL", Reason::Disconnection),
    ("ILLEGAL_ACTION", Reason::IllegalMove),
    ("ILLEGAL_KACHI", Reason::IllegalMove),
    ("UCHIFUZUME", Reason::IllegalMove),
    ("OUTE_KAIHIMORE", Reason::IllegalMove),
    ("CENSORED", Reason::MoveLimit),
    ("DRAW", Reason::Draw),
];
/// The codes for an illegal action, indexed by the side that loses.
const ILLEGAL_ACTIONS: [&str; 2] = ["+ILLEGAL_ACTION", "-ILLEGAL_ACTION"];

/// CSA's header keys, each with the KIF key that means the same.
pub(super) const KEYS: [(&str, &str); 12] = [
    ("EVENT", "棋戦"),
    ("SITE", "場所"),
    ("START_TIME", "開始日時"),
    ("END_TIME", "終了日時"),
    ("TIME_LIMIT", "持ち時間"),
    ("TIME", "持ち時間"),
    ("TIME+", "先手持ち時間"),
    ("TIME-", "後手持ち時間"),
    ("OPENING", "戦型"),
    ("MAX_MOVES", "最大手数"),
    ("JISHOGI", "持将棋"),
    ("NOTE", "備考"),
];
/// The standard has no place for the number of the first move, and lets readers pass over unknown keys.
pub(super) const FIRST_MOVE_KEY: &str = "FIRST_MOVE_NUMBER";

/// The start of the comment that holds a foul. The standard has `%ILLEGAL_MOVE` said of the side to move, with the
/// foul in a comment, so a foul written as a move would give other readers the wrong winner.
pub(super) const FOUL_COMMENT: &str = "'ILLEGAL_MOVE:";

pub(super) fn sign(color: Color) -> char {
    ['+', '-'][color.index()]
}

pub(super) fn side_of(sign: u8) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| self::sign(color) == char::from(sign))
}

pub(crate) fn piece_code(kind: PieceKind) -> &'static str {
    PIECES[kind.index() - 1]
}

pub(crate) fn kind_of(code: &[u8]) -> Option<PieceKind> {
    let code: &[u8; 2] = code.try_into().ok()?;
    PIECES
        .iter()
        .position(|piece| piece.as_bytes().first_chunk() == Some(code))
        .map(|index| PieceKind::ALL[index])
}

/// The ending that a code such as `TORYO` means, if it is known.
pub(crate) fn read_ending(code: &str, position: &Position) -> Option<Termination> {
    if let Some(loser) = ILLEGAL_ACTIONS.iter().position(|&action| action == code) {
        return Some(Termination::new(Reason::IllegalMove, Some(!Color::ALL[loser])));
    }
    let (_, reason) = ENDINGS.iter().chain(&SERVER_ENDINGS).find(|ending| ending.0 == code)?;
    Some(Termination::in_position(*reason, position))
}

/// Ends a line with a code, known or not.
pub(crate) fn take_ending(cursor: &mut Cursor, line: usize, code: &str) -> Result<()> {
    match read_ending(code, cursor.position()) {
        Some(termination) => cursor.end(line, termination),
        None => cursor.end_by_unknown_word(line, &format!("%{code}")),
    }
}

/// The standard's code for an ending, or its nearest with the same winner and then a summary that tells the rest.
pub(crate) fn write_ending(closing: &Closing) -> (&'static str, Option<String>) {
    let Termination { reason, winner, .. } = *closing.termination;
    let reason = match reason {
        Reason::PerpetualCheck => Reason::IllegalMove,
        Reason::Disconnection => Reason::TimeUp,
        reason => reason,
    };
    let own = ENDINGS.iter().find(|ending| ending.1 == reason).map(|ending| ending.0);
    let has_winner =
        |code: &&str| read_ending(code, closing.position).is_some_and(|end| end.winner == winner);
    let code = match own.filter(has_winner) {
        Some(code) => code,
        // tsshogi, and so ShogiHome, takes the sign of `ILLEGAL_ACTION` for the winner's, and the standard for the
        // loser's. Only this code gives the game to the side to move in both.
        _ if winner == Some(closing.position.side_to_move()) => "KACHI",
        _ if winner.is_some() => "TORYO",
        _ => "CHUDAN",
    };
    (code, closing.needed_summary(read_ending(code, closing.position)))
}
