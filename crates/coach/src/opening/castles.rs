//! The castles (囲い).

use yomisuji_board::Color;

use super::LAST_PLY;
use super::pattern::Game;

/// Each castle with its [pattern](super::pattern). One comes before those that it grows out of.
pub(super) const CASTLES: &[(&str, &str)] = &[
    ("big-four", "K99 L98 S88 G78 S87 G77"),
    ("silver-crown-anaguma", "K99 L98 S87 G78|G88"),
    ("matsuo-anaguma", "K99 L98 S88 S79 G78"),
    ("static-rook-anaguma", "K99 L98 S88|G88"),
    ("ranging-rook-anaguma", "K19 L18 S28|G28"),
    ("millennium", "K89 S88 G79|G78 N77"),
    ("silver-crown", "K28 S27 G38"),
    ("silver-crown", "K88 S87 G78"),
    ("diamond-mino", "K28 S38 G49 G58 S47"),
    ("high-mino", "K28|K39 S38 G49 G47"),
    ("silver-mino", "K28 S38 G49 S47"),
    ("kimura-mino", "K28 G38 S47"),
    ("mino", "K28|K39 S38 G49 G58"),
    ("topknot-mino", "K28 S38 G49 P26"),
    ("half-mino", "K28|K39 S38 G49"),
    ("gold-mino", "K28 G38 S48"),
    ("tower-mino", "K87 S78 G69"),
    ("left-mino", "K88|K79 S78 G69"),
    ("peerless-golds", "K38 G48 G58"),
    ("right-yagura", "K28|K38 S37 G38|G48 G47"),
    ("complete-yagura", "K88 G78 G67 S77 S57"),
    ("diamond-yagura", "K88 G78 G67 S77 S66"),
    ("silver-yagura", "K88|K79 G78 S67 S77"),
    ("gold-yagura", "K88|K79 G78 G67 S77"),
    ("half-yagura", "K78 G68 G67 S77"),
    ("doi-yagura", "K78 G58 G67 S77"),
    ("dented-yagura", "K88|K79 G78 G68 S77"),
    ("kikusui-yagura", "K89 S88 G78 G67"),
    ("helmet-yagura", "K88|K79 G78 G58 S77"),
    ("gangi", "K69|K79|K88 G78 S67 G58|G48|G47"),
    ("elmo", "K78 S68 G79"),
    ("bonanza", "K78 S77 G68 G58"),
    ("right-king", "K48|K38 S47 N37 R29"),
    ("crab", "K69 G78 S68 G58"),
    ("nakahara", "K69 G78 G59 S48"),
    ("central-house", "K58 G78 G38|G48 S48|S38"),
    ("boxed-daughter", "K78 G68 G69 S79"),
    ("strawberry", "K68 G78 G58 B88 S79"),
    ("boat", "K78 G69 G58 S79|S68"),
];

pub(super) fn recognise(game: Game, side: Color) -> Option<&'static str> {
    CASTLES.iter().find(|(_, pattern)| game.first(side, pattern, LAST_PLY).is_some()).map(|&(id, _)| id)
}
