//! What is asked of rsshogi.
//!
//! It is given one move at a time, under a diagram of the position. Given a whole file it names no line and
//! takes a garbled move for the end of the game; and between its reader and its writer a record loses its
//! bookmarks, the comments on its ending, and every branch that follows that ending or leaves another branch.

use std::fmt;

use anyhow::Result;
use rsshogi::board::position_from_sfen;
use rsshogi::records::{self, CsaError, KifError, RecordMetadata};
use yomisuji_board::{Move, Position};

use crate::notation::{self, FILES, RANKS};

const OTHER_NAMES: [(char, &str); 5] =
    [('王', "玉"), ('竜', "龍"), ('杏', "成香"), ('圭', "成桂"), ('全', "成銀")];

/// Why some text is not a legal move.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Unreadable,
    Ambiguous,
    Illegal,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fault::Unreadable => "is not a move",
            Fault::Ambiguous => "does not say which of the pieces moves",
            Fault::Illegal => "is illegal",
        })
    }
}

/// The position that a record starts from, which may be a composer's.
pub(super) fn start_of(record: &records::Record) -> Result<Position> {
    Ok(Position::from_composed_sfen(record.init_position_sfen())?)
}

/// The lines of a KIF header.
pub(super) fn kif_header(start: &Position, metadata: RecordMetadata) -> Result<Vec<String>> {
    // A handicap is known by its SFEN, at move 1.
    let sfen = start.to_sfen();
    let mut record =
        records::Record::new(format!("{} 1", sfen.trim_end_matches(char::is_numeric).trim_end()))?;
    record.set_metadata(metadata);
    Ok(records::export_kif(&record)?.lines().map(notation::with_kanji_counts).collect())
}

/// Reads a move such as `７六歩(77)`. A time may follow it.
pub(super) fn kif_move(position: &Position, text: &str) -> Result<Move, Fault> {
    let text = usual_spelling(position, text).ok_or(Fault::Unreadable)?;
    let mv = match records::parse_kif_str(&format!("{}\n1 {text}", notation::diagram(position))) {
        Ok(record) => only_move(position, &record)?,
        Err(KifError::IllegalMove { .. }) => return Err(Fault::Illegal),
        Err(_) => return Err(Fault::Unreadable),
    };
    // The library moves whatever stands on the origin, even if the text names another piece.
    let name = notation::square(mv.to()) + notation::name(notation::moved(position, mv));
    if text.starts_with(&name) { Ok(mv) } else { Err(Fault::Illegal) }
}

/// Reads a move such as `+7776FU`.
pub(super) fn csa_move(position: &Position, text: &str) -> Result<Move, Fault> {
    let board = position_from_sfen(&position.to_sfen()).map_err(|_| Fault::Unreadable)?;
    match records::parse_csa_str(&format!("{}\n{text}", records::board_to_csa(&board))) {
        Ok(record) => only_move(position, &record),
        Err(CsaError::IllegalMove { .. } | CsaError::MoveSideMismatch(_)) => Err(Fault::Illegal),
        Err(_) => Err(Fault::Unreadable),
    }
}

/// KIF's word for a KI2 ending such as `まで76手で後手の勝ち` or `▲投了`.
pub(super) fn ki2_ending(position: &Position, text: &str) -> Option<String> {
    ending_word(&records::parse_ki2_str(&format!("{}\n{text}", notation::diagram(position))).ok()?)
}

/// KIF's word for a CSA ending such as `%TORYO`.
pub(super) fn csa_ending(position: &Position, text: &str) -> Option<String> {
    let board = position_from_sfen(&position.to_sfen()).ok()?;
    ending_word(&records::parse_csa_str(&format!("{}\n{text}", records::board_to_csa(&board))).ok()?)
}

/// The export of a game with no moves ends in the numbered ending, and then a summary.
fn ending_word(record: &records::Record) -> Option<String> {
    let kif = records::export_kif(record).ok()?;
    let word = kif.lines().nth_back(1)?.split_whitespace().nth(1)?;
    super::kif::ending_in(word).map(str::to_owned)
}

fn only_move(position: &Position, record: &records::Record) -> Result<Move, Fault> {
    let [entry] = &record.moves()[..] else { return Err(Fault::Unreadable) };
    entry.mv().to_usi().parse().ok().filter(|&mv| position.is_legal(mv)).ok_or(Fault::Illegal)
}

/// The move without spaces, and with its square as in `７六` where it had `同` or `76`, and the
/// usual name of its piece.
pub(super) fn usual_spelling(position: &Position, text: &str) -> Option<String> {
    let mut chars = text.chars().filter(|c| !c.is_whitespace());
    let (file, rank) = match chars.next()? {
        '同' => position.last_move().map(|mv| (usize::from(mv.to().file()), usize::from(mv.to().rank())))?,
        first => (digit(first)?, digit(chars.next()?)?),
    };
    let text: String = [FILES[file - 1], RANKS[rank - 1]].into_iter().chain(chars).collect();
    Some(OTHER_NAMES.iter().fold(text, |text, (other, usual)| text.replace(*other, usual)))
}

/// The value of a digit from 1 to 9 in any script.
pub(super) fn digit(c: char) -> Option<usize> {
    (1..=9).find(|&n| [FILES[n - 1], RANKS[n - 1], char::from(b'0' + n as u8)].contains(&c))
}
