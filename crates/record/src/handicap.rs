//! The names that records give to handicaps (手合割), and the choice among the meanings of a name.

use yomisuji_board::Handicap;

use crate::error::{Error, Fault, Result, excerpt};
use crate::notation::names::kanji_count;
use crate::notation::scanner::Scanner;
use crate::record::Record;

/// The key of the header that names the handicap.
pub(crate) const KEY: &str = "手合割";

/// JKF's names, their handicaps, and whether every program takes the name for that handicap.
const PRESETS: [(&str, Handicap, bool); 17] = [
    ("HIRATE", Handicap::Even, true),
    ("KY", Handicap::Lance, true),
    ("KY_R", Handicap::RightLance, true),
    ("KY_LR", Handicap::BothLances, false),
    ("KA", Handicap::Bishop, true),
    ("HI", Handicap::Rook, true),
    ("HIKY", Handicap::RookLance, true),
    ("2", Handicap::TwoPieces, true),
    ("3", Handicap::ThreePieces, false),
    ("4", Handicap::FourPieces, true),
    ("5", Handicap::FivePieces, false),
    ("5_L", Handicap::LeftFivePieces, false),
    ("6", Handicap::SixPieces, true),
    ("7_L", Handicap::LeftSevenPieces, false),
    ("7_R", Handicap::RightSevenPieces, false),
    ("8", Handicap::EightPieces, true),
    ("10", Handicap::TenPieces, true),
];
/// Other names, without their `ち`, and what they may mean, the likelier first.
const OTHER_NAMES: [(&str, &[Handicap]); 10] = [
    ("左香落", &[Handicap::Lance]),
    ("飛落", &[Handicap::Rook]),
    ("飛車香落", &[Handicap::RookLance]),
    ("一丁半", &[Handicap::RookLance]),
    ("飛車角落", &[Handicap::TwoPieces]),
    ("飛角落", &[Handicap::TwoPieces]),
    ("右五枚落", &[Handicap::FivePieces]),
    ("五枚落", &[Handicap::FivePieces, Handicap::LeftFivePieces]),
    ("七枚落", &[Handicap::RightSevenPieces, Handicap::LeftSevenPieces]),
    ("太閤落", &[Handicap::Taiko]),
];

/// What a name such as `二枚落ち`, `2枚落` or `飛車角落ち` may mean, the usual meaning first. Where one of a pair of
/// pieces is removed, programs differ on which.
pub(crate) fn named(name: &str) -> Vec<Handicap> {
    let mut scanner = Scanner::new(name.trim_end_matches('ち'));
    let name = match scanner.number() {
        Some(count @ 1..=10) => kanji_count(count as u8) + scanner.rest(),
        Some(_) => return Vec::new(),
        None => scanner.rest().replace('兩', "両").replace('+', "＋"),
    };
    let has_name = |handicap: &Handicap| handicap.kif_name().trim_end_matches('ち') == name;
    match OTHER_NAMES.iter().find(|other| other.0 == name) {
        Some((_, meanings)) => meanings.to_vec(),
        None => Handicap::ALL.iter().copied().filter(has_name).collect(),
    }
}

/// What one of JKF's presets may mean.
pub(crate) fn with_preset(preset: &str) -> Vec<Handicap> {
    PRESETS.iter().find(|row| row.0 == preset).map_or_else(Vec::new, |row| named(row.1.kif_name()))
}

/// JKF's name for a handicap that every program knows by name. Any other handicap must be drawn.
pub(crate) fn preset(handicap: Handicap) -> Option<&'static str> {
    PRESETS.iter().find(|row| row.1 == handicap && row.2).map(|row| row.0)
}

/// The error for a name that is no handicap's.
pub(crate) fn unknown(name: &str) -> Error {
    Fault::UnknownHandicap(excerpt(name)).into()
}

/// Chooses among the readings of one game, one from each start that its handicap's name may mean. The first is
/// chosen, unless more of the moves are legal in another. There must be at least one.
pub(crate) fn likeliest(readings: impl Iterator<Item = Result<Record>>) -> Result<Record> {
    let progress = |reading: &Result<Record>| match reading {
        Ok(record) => (true, record.nodes.iter().filter(|node| node.mv().is_some()).count()),
        Err(error) => (false, error.line().unwrap_or(0)),
    };
    let best = readings.reduce(|best, other| if progress(&other) > progress(&best) { other } else { best });
    best.expect("a game has at least one start")
}
