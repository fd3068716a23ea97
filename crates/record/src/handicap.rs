//! The starting positions that have names (手合割).

use std::sync::LazyLock;

use yomisuji_board::Position;

use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::notation::names::kanji_count;
use crate::notation::scanner::Scanner;
use crate::record::Record;

/// The key of the header that names the start.
pub(crate) const KEY: &str = "手合割";

pub(crate) struct Handicap {
    /// KIF's name.
    pub(crate) name: &'static str,
    /// JKF's name, if every reader knows this start by name. Else it is drawn.
    pub(crate) preset: Option<&'static str>,
    pub(crate) position: Position,
}

/// Each name, White's three ranks, and the hands. Where a name has two rows, the first is its usual meaning.
const TABLE: [(&str, &str, &str); 39] = [
    ("平手", "lnsgkgsnl/1r5b1/ppppppppp", "-"),
    ("香落ち", "lnsgkgsn1/1r5b1/ppppppppp", "-"),
    ("右香落ち", "1nsgkgsnl/1r5b1/ppppppppp", "-"),
    ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
    ("角落ち", "lnsgkgsnl/1r7/ppppppppp", "-"),
    ("飛車落ち", "lnsgkgsnl/7b1/ppppppppp", "-"),
    ("飛香落ち", "lnsgkgsn1/7b1/ppppppppp", "-"),
    ("二枚落ち", "lnsgkgsnl/9/ppppppppp", "-"),
    ("三枚落ち", "lnsgkgsn1/9/ppppppppp", "-"),
    ("三枚落ち", "1nsgkgsnl/9/ppppppppp", "-"),
    ("四枚落ち", "1nsgkgsn1/9/ppppppppp", "-"),
    ("五枚落ち", "2sgkgsn1/9/ppppppppp", "-"),
    ("左五枚落ち", "1nsgkgs2/9/ppppppppp", "-"),
    ("六枚落ち", "2sgkgs2/9/ppppppppp", "-"),
    ("左七枚落ち", "2sgkg3/9/ppppppppp", "-"),
    ("右七枚落ち", "3gkgs2/9/ppppppppp", "-"),
    ("八枚落ち", "3gkg3/9/ppppppppp", "-"),
    ("九枚落ち", "4kg3/9/ppppppppp", "-"),
    ("九枚落ち", "3gk4/9/ppppppppp", "-"),
    ("十枚落ち", "4k4/9/ppppppppp", "-"),
    ("歩三兵", "4k4/9/9", "3p"),
    ("裸玉", "4k4/9/9", "-"),
    ("トンボ", "4k4/1r5b1/ppppppppp", "-"),
    ("トンボ＋香", "l3k3l/1r5b1/ppppppppp", "-"),
    ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
    ("太閤将棋", "lnsgkgsnl/1r5b1/p1ppppppp", "-"),
    ("香得", "lnsgkgsn1/1r5b1/ppppppppp", "L"),
    ("両香得", "1nsgkgsn1/1r5b1/ppppppppp", "2L"),
    ("角得", "lnsgkgsnl/1r7/ppppppppp", "B"),
    ("飛車得", "lnsgkgsnl/7b1/ppppppppp", "R"),
    ("飛香得", "lnsgkgsn1/7b1/ppppppppp", "RL"),
    ("二枚得", "lnsgkgsnl/9/ppppppppp", "RB"),
    ("三枚得", "1nsgkgsnl/9/ppppppppp", "RBL"),
    ("四枚得", "1nsgkgsn1/9/ppppppppp", "RB2L"),
    ("五枚得", "2sgkgsn1/9/ppppppppp", "RBN2L"),
    ("六枚得", "2sgkgs2/9/ppppppppp", "RB2N2L"),
    ("七枚得", "3gkgs2/9/ppppppppp", "RBS2N2L"),
    ("八枚得", "3gkg3/9/ppppppppp", "RB2S2N2L"),
    ("九枚得", "4kg3/9/ppppppppp", "RBG2S2N2L"),
];
/// JKF's names, KIF's for the same, and whether every reader knows them.
const PRESETS: [(&str, &str, bool); 17] = [
    ("HIRATE", "平手", true),
    ("KY", "香落ち", true),
    ("KY_R", "右香落ち", true),
    ("KY_LR", "両香落ち", false),
    ("KA", "角落ち", true),
    ("HI", "飛車落ち", true),
    ("HIKY", "飛香落ち", true),
    ("2", "二枚落ち", true),
    ("3", "三枚落ち", false),
    ("4", "四枚落ち", true),
    ("5", "五枚落ち", false),
    ("5_L", "左五枚落ち", false),
    ("6", "六枚落ち", true),
    ("7_L", "左七枚落ち", false),
    ("7_R", "右七枚落ち", false),
    ("8", "八枚落ち", true),
    ("10", "十枚落ち", true),
];
/// Other names, without their `ち`, and what they may mean, the likelier first.
const OTHER_NAMES: [(&str, &[&str]); 10] = [
    ("左香落", &["香落ち"]),
    ("飛落", &["飛車落ち"]),
    ("飛車香落", &["飛香落ち"]),
    ("一丁半", &["飛香落ち"]),
    ("飛車角落", &["二枚落ち"]),
    ("飛角落", &["二枚落ち"]),
    ("右五枚落", &["五枚落ち"]),
    ("五枚落", &["五枚落ち", "左五枚落ち"]),
    ("七枚落", &["右七枚落ち", "左七枚落ち"]),
    ("太閤落", &["太閤将棋"]),
];

static ALL: LazyLock<Vec<Handicap>> = LazyLock::new(|| {
    let handicap = |&(name, ranks, hands): &(&'static str, &str, &str)| {
        let turn = if name == "平手" { 'b' } else { 'w' };
        let sfen = format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {turn} {hands} 1");
        let position = Position::from_sfen(&sfen).expect("a handicap is a valid position");
        let preset = PRESETS.iter().find(|preset| preset.1 == name && preset.2).map(|preset| preset.0);
        Handicap { name, preset, position }
    };
    TABLE.iter().map(handicap).collect()
});

impl Handicap {
    /// 平手
    pub(crate) fn even() -> &'static Handicap {
        &ALL[0]
    }

    /// What a name such as `二枚落ち`, `2枚落` or `飛車角落ち` may mean, the usual meaning first. Where one of a pair
    /// of pieces is removed, programs differ on which.
    pub(crate) fn named(name: &str) -> Vec<&'static Handicap> {
        let mut scanner = Scanner::new(name.trim_end_matches('ち'));
        let name = match scanner.number() {
            Some(count @ 1..=10) => kanji_count(count as u8) + scanner.rest(),
            Some(_) => return Vec::new(),
            None => scanner.rest().replace('兩', "両").replace('+', "＋"),
        };
        let rows = |name: &str| {
            let name = name.trim_end_matches('ち');
            Vec::from_iter(ALL.iter().filter(|handicap| handicap.name.trim_end_matches('ち') == name))
        };
        match OTHER_NAMES.iter().find(|other| other.0 == name) {
            Some((_, names)) => names.iter().flat_map(|name| rows(name)).collect(),
            None => rows(&name),
        }
    }

    /// As [`named`](Self::named), for a record that lishogi wrote. Its 三枚落ち lacks the lance on 9a.
    pub(crate) fn named_by_lishogi(name: &str) -> Vec<&'static Handicap> {
        let mut meanings = Handicap::named(name);
        if meanings.iter().all(|handicap| handicap.name == "三枚落ち") {
            meanings.reverse();
        }
        meanings
    }

    /// What JKF's name may mean.
    pub(crate) fn with_preset(preset: &str) -> Vec<&'static Handicap> {
        PRESETS.iter().find(|row| row.0 == preset).map_or_else(Vec::new, |row| Handicap::named(row.1))
    }

    /// The one that is this position, at move 1.
    pub(crate) fn of(start: &Position) -> Option<&'static Handicap> {
        ALL.iter().find(|handicap| handicap.position.key() == start.key() && start.move_number() == 1)
    }

    pub(crate) fn is_even(&self) -> bool {
        self.name == Handicap::even().name
    }
}

/// The error for a name that is no handicap's.
pub(crate) fn unknown(name: &str) -> Error {
    Error::new(
        ErrorKind::Position,
        format_args!("the handicap `{}` is unknown and has no diagram", excerpt(name)),
    )
}

/// Chooses among the readings of one game from each start that its handicap's name may mean. It is the first,
/// unless more of the moves are legal in another. There must be at least one.
pub(crate) fn likeliest(readings: impl Iterator<Item = Result<Record>>) -> Result<Record> {
    let progress = |reading: &Result<Record>| match reading {
        Ok(record) => (true, record.nodes.iter().filter(|node| node.mv().is_some()).count()),
        Err(error) => (false, error.line().unwrap_or(0)),
    };
    let best = readings.reduce(|best, other| if progress(&other) > progress(&best) { other } else { best });
    best.expect("a game has at least one start")
}
