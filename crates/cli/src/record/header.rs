//! The position that the header of a KIF or KI2 file sets.

use anyhow::Result;
use rsshogi::board::InitialPosition;
use rsshogi::records::{KifError, parse_kif_str};
use yomisuji_board::Position;

use super::{Line, excerpt, kif, library};

const FILE_NUMBERS: &str = "  ９ ８ ７ ６ ５ ４ ３ ２ １";

/// White's first two ranks in the handicaps that the library does not know.
const MORE_HANDICAPS: [(&str, &str); 3] =
    [("両香落ち", "1nsgkgsn1/1r5b1"), ("左七枚落ち", "2sgkg3/9"), ("右七枚落ち", "3gkgs2/9")];

/// The position of the diagram, or else of the handicap, if there is either.
pub(super) fn position(header: &[Line]) -> Result<Option<Position>> {
    let rows: Vec<Line> =
        header.iter().copied().filter(|line| line.text.trim_start().starts_with('|')).collect();
    if !rows.is_empty() {
        return diagram(header, &rows).map(Some);
    }
    let named = header.iter().find_map(|&line| match kif::field(line.text) {
        Some(("手合割", name)) if !name.is_empty() => Some((line, name)),
        _ => None,
    });
    named.map(|(line, name)| handicap(line, name)).transpose()
}

fn handicap(line: Line, name: &str) -> Result<Position> {
    let sfen = if let Some(known) = InitialPosition::from_handicap_name_ja(name) {
        known.to_sfen().to_owned()
    } else if let Some((_, ranks)) = MORE_HANDICAPS.iter().find(|handicap| handicap.0 == name) {
        format!("{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1")
    } else {
        return Err(
            line.error(format_args!("the handicap `{}` is unknown and has no diagram", excerpt(name)))
        );
    };
    Ok(Position::from_sfen(&sfen)?)
}

/// The library is shown the diagram alone, since it stops reading a header at some fields that are common.
fn diagram(header: &[Line], rows: &[Line]) -> Result<Position> {
    if rows.len() != 9 {
        return Err(rows[0].error(format_args!("the diagram has {} ranks, not 9", rows.len())));
    }
    let mut text = vec![FILE_NUMBERS];
    text.extend(rows.iter().map(|row| row.text));
    for line in header {
        match (line.text.trim(), kif::field(line.text)) {
            ("後手番" | "上手番", _) => text.push("後手番"),
            (_, Some(("先手の持駒" | "下手の持駒" | "後手の持駒" | "上手の持駒", hand))) =>
            {
                check_hand(*line, hand)?;
                text.push(line.text);
            }
            _ => {}
        }
    }
    let record = parse_kif_str(&text.join("\n")).map_err(|error| {
        let is_cause = |row: &&Line| matches!(&error, KifError::InvalidLine(text) if text == row.text);
        match rows.iter().find(is_cause) {
            Some(row) => row.error("a rank of the diagram must have nine squares, each `・` or a piece"),
            None => rows[0].error(error),
        }
    })?;
    library::start_of(&record).map_err(|error| rows[0].error(error))
}

/// The library skips what it does not know, so that `歩2` would be one pawn.
fn check_hand(line: Line, hand: &str) -> Result<()> {
    let known = |c: char| c.is_whitespace() || "歩香桂銀金角飛一二三四五六七八九十".contains(c);
    if hand == "なし" || hand.chars().all(known) {
        return Ok(());
    }
    Err(line.error(format_args!("`{}` is not a hand such as `金　歩二`", excerpt(hand))))
}
