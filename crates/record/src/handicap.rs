//! The starting positions that have names (手合割).

use std::sync::LazyLock;

use yomisuji_board::Position;

use crate::notation::names::kanji_count;
use crate::notation::scanner::Scanner;

/// The key of the header that names the start.
pub(crate) const KEY: &str = "手合割";

pub(crate) struct Handicap {
    /// KIF's name.
    pub(crate) name: &'static str,
    /// JKF's name, if every reader knows this start by name. Else it is drawn.
    pub(crate) preset: Option<&'static str>,
    pub(crate) position: Position,
}

/// The names in KIF and JKF, White's first two ranks, and whether every reader knows the names.
const TABLE: [(&str, &str, &str, bool); 17] = [
    ("平手", "HIRATE", "lnsgkgsnl/1r5b1", true),
    ("香落ち", "KY", "lnsgkgsn1/1r5b1", true),
    ("右香落ち", "KY_R", "1nsgkgsnl/1r5b1", true),
    ("両香落ち", "KY_LR", "1nsgkgsn1/1r5b1", false),
    ("角落ち", "KA", "lnsgkgsnl/1r7", true),
    ("飛車落ち", "HI", "lnsgkgsnl/7b1", true),
    ("飛香落ち", "HIKY", "lnsgkgsn1/7b1", true),
    ("二枚落ち", "2", "lnsgkgsnl/9", true),
    ("三枚落ち", "3", "lnsgkgsn1/9", false),
    ("四枚落ち", "4", "1nsgkgsn1/9", true),
    ("五枚落ち", "5", "2sgkgsn1/9", false),
    ("左五枚落ち", "5_L", "1nsgkgs2/9", false),
    ("六枚落ち", "6", "2sgkgs2/9", true),
    ("左七枚落ち", "7_L", "2sgkg3/9", false),
    ("右七枚落ち", "7_R", "3gkgs2/9", false),
    ("八枚落ち", "8", "3gkg3/9", true),
    ("十枚落ち", "10", "4k4/9", true),
];
const OTHER_NAMES: [(&str, &str); 6] = [
    ("左香落", "香落"),
    ("飛落", "飛車落"),
    ("飛車香落", "飛香落"),
    ("飛車角落", "二枚落"),
    ("飛角落", "二枚落"),
    ("右五枚落", "五枚落"),
];

static ALL: LazyLock<[Handicap; TABLE.len()]> = LazyLock::new(|| {
    TABLE.map(|(name, preset, ranks, is_well_known)| {
        let turn = if name == "平手" { 'b' } else { 'w' };
        let sfen = format!("{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {turn} - 1");
        let position = Position::from_sfen(&sfen).expect("a handicap is a valid position");
        Handicap { name, preset: is_well_known.then_some(preset), position }
    })
});

impl Handicap {
    /// 平手
    pub(crate) fn even() -> &'static Handicap {
        &ALL[0]
    }

    /// By a name such as `二枚落ち`, `2枚落` or `飛車角落ち`.
    pub(crate) fn named(name: &str) -> Option<&'static Handicap> {
        let mut scanner = Scanner::new(name.trim_end_matches('ち'));
        let name = match scanner.number() {
            Some(count @ 1..=10) => kanji_count(count as u8) + scanner.rest(),
            Some(_) => return None,
            None => scanner.rest().to_owned(),
        };
        let name = OTHER_NAMES.iter().find(|other| other.0 == name).map_or(&*name, |other| other.1);
        ALL.iter().find(|handicap| handicap.name.trim_end_matches('ち') == name)
    }

    /// By JKF's name.
    pub(crate) fn with_preset(preset: &str) -> Option<&'static Handicap> {
        TABLE.iter().position(|row| row.1 == preset).map(|index| &ALL[index])
    }

    /// The one that is this position, at move 1.
    pub(crate) fn of(start: &Position) -> Option<&'static Handicap> {
        ALL.iter().find(|handicap| handicap.position.key() == start.key() && start.move_number() == 1)
    }

    pub(crate) fn is_even(&self) -> bool {
        self.name == Handicap::even().name
    }
}
