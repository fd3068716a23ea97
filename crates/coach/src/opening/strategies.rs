//! The families of openings (戦型), and the strategies (戦法) within them.

use yomisuji_board::Color;

use super::pattern::Game;

/// A name, its [pattern](super::pattern), and the last ply at which that counts.
type Definition = (&'static str, &'static str, usize);

const STATIC_ROOK: &str = "static-rook";
const DOUBLE_RANGING_ROOK: &str = "double-ranging-rook";
const DOUBLE_STATIC_ROOK: &str = "double-static-rook";
/// A game shorter than this shows no strategy unless a rook has ranged.
const LEAST_PLIES: usize = 12;

/// Where a rook ranges to (振り飛車), while its king has not gone left. The first that it reaches counts.
const RANGING: &[Definition] = &[
    ("central-rook", "R58 !K69|K79|K88 !P25", 30),
    ("fourth-file-rook", "R68 !K69|K79|K78|K88", 30),
    ("third-file-rook", "R78 !K69|K79|K68|K88", 30),
    ("opposing-rook", "R88 !K69|K79|K68|K78", 30),
];

/// The families in which neither rook ranges. The first that either side reaches counts, but see [`family`].
const DOUBLE_STATIC: &[Definition] = &[
    ("side-pawn", "R34 !p23 !P27|P26|P25 P76", 30),
    ("bishop-exchange", "B* b* P27|P26|P25 p83|p84|p85", 36),
    ("double-wing", "R24 !p23 p84|p85 G78 !S77|S68|P66", 30),
    ("yagura", "S77 B88|B79 !b* P66|P56|G78 !B*", 36),
    ("gangi", "S67 G78 P66 !B*", 36),
];

/// The strategies, each with the family or the place of the rook in which it is played. Of those that a side reaches,
/// the first in the table counts. A static rook that meets a ranging one is in [`STATIC_ROOK`].
const STRATEGIES: &[(&str, Definition)] = &[
    ("central-rook", ("left-anaguma-central-rook", "R58|R56 K99", 50)),
    ("central-rook", ("gokigen-central-rook", "R58 P56|P55 P67 P76 B88", 14)),
    ("central-rook", ("windmill", "R59 S67 S47 G78", 50)),
    ("central-rook", ("primitive-central-rook", "R58 S57|S66|S46|S56 K59 P77", 20)),
    ("fourth-file-rook", ("tateishi", "R76 P75 P65 G78", 44)),
    ("fourth-file-rook", ("bishop-exchange-fourth-file-rook", "R68 B* b* P67", 24)),
    ("fourth-file-rook", ("fujii-system", "R68 P15|P16 S38 P46 P36 K59|K48", 32)),
    ("fourth-file-rook", ("fourth-file-anaguma", "R68 K19", 50)),
    ("third-file-rook", ("demon-slayer", "N77 P75 K59 B88", 12)),
    ("third-file-rook", ("quick-ishida", "R78 P75 P67 K59|K48", 12)),
    ("third-file-rook", ("ishida", "R76 P75", 44)),
    ("third-file-rook", ("third-file-anaguma", "R78 K19", 50)),
    ("opposing-rook", ("sakata-opposing-rook", "R88 G77 B*", 24)),
    ("opposing-rook", ("direct-opposing-rook", "R88 B* b* S77", 20)),
    ("side-pawn", ("double-side-pawn", "R34 r76", 24)),
    ("side-pawn", ("side-pawn-bishop-45", "B65 r76", 26)),
    ("side-pawn", ("aono", "R34 K58 P36", 26)),
    ("side-pawn", ("side-pawn-rook-85", "R25 B77 r74|r84", 30)),
    ("side-pawn", ("side-pawn-bishop-33", "B77 r76", 24)),
    ("bishop-exchange", ("wrong-diagonal-bishop", "B45 b*", 8)),
    ("bishop-exchange", ("right-king", "K48|K38 R29 S47", 50)),
    ("bishop-exchange", ("bishop-exchange-climbing-silver", "S26|S15 R28", 40)),
    ("bishop-exchange", ("bishop-exchange-rushing-silver", "S46 P36|P35 P47", 40)),
    ("bishop-exchange", ("bishop-exchange-reclining-silver", "S56 P57 P46|P45", 50)),
    ("bishop-exchange", ("tempo-loss-bishop-exchange", "B* b* s22 P26|P27 p84|p85 S79", 12)),
    ("double-wing", ("twisting-rook", "R76|R86 P75", 44)),
    ("double-wing", ("double-wing-climbing-silver", "S27|S36 R28 P37", 34)),
    ("yagura", ("spearing-the-sparrow", "L17 R18", 56)),
    ("yagura", ("yagura-central-rook", "R58 P56|P55", 40)),
    ("yagura", ("waki-system", "B46 b64 S37 s73", 50)),
    ("yagura", ("morishita-system", "B68 S48 P36 K79|K69 G67", 34)),
    ("yagura", ("yagura-silver-37", "S37 S77 G67", 40)),
    ("yagura", ("rapid-yagura", "S66|S46 B88 G78", 36)),
    (STATIC_ROOK, ("static-rook-anaguma", "K99 L98", 56)),
    (STATIC_ROOK, ("super-speed-silver", "S37|S46 r52 p55 K68|K78 G49", 22)),
    (STATIC_ROOK, ("millennium", "K89 S88 N77", 56)),
    (STATIC_ROOK, ("left-mino", "K87|K88 S78 G69 !R48", 50)),
    (STATIC_ROOK, ("kings-head-vanguard", "P75 S76 K78|K88", 56)),
    (STATIC_ROOK, ("central-vanguard", "P55 S56 K78", 44)),
    (STATIC_ROOK, ("diagonal-climbing-silver", "S46 P36|P35 K78", 44)),
    (STATIC_ROOK, ("quick-attack-45", "P45 P36 R28 K78 p44", 44)),
];

/// What a static rook may play in any family, if it reaches none of that family's own strategies.
const ANYWHERE: &[Definition] = &[
    ("ureshino", "S68 B79 P77 K59", 8),
    ("right-fourth-file-rook", "R48 S56|S47 P46|P45", 44),
    ("subway-rook", "R99|R89 N77 N37 K78|K68", 70),
    ("right-king", "K48|K38 R29 S47", 50),
    ("climbing-silver", "S26|S15 R28|R38", 44),
    ("sleeve-rook", "R38 P36|P35", 16),
    ("gangi", "S67 G78 P66", 40),
    ("yagura", "S77 G78|G67 !B*", 40),
];

pub(super) fn ids() -> impl Iterator<Item = &'static str> {
    let definitions = STRATEGIES.iter().map(|(_, definition)| definition);
    let defined = definitions.chain(RANGING).chain(DOUBLE_STATIC).chain(ANYWHERE).map(|&(id, ..)| id);
    defined.chain([STATIC_ROOK, DOUBLE_RANGING_ROOK, DOUBLE_STATIC_ROOK])
}

/// The game's family, and each side's strategy.
pub(super) fn recognise(game: Game) -> (Option<&'static str>, [Option<&'static str>; 2]) {
    let ranging = Color::ALL.map(|side| earliest(game, &[side], RANGING));
    let is_long = game.0.len() > LEAST_PLIES;
    let family = match ranging {
        [Some(_), Some(_)] => Some(DOUBLE_RANGING_ROOK),
        [Some(only), None] | [None, Some(only)] => Some(only),
        [None, None] => family(game).or(is_long.then_some(DOUBLE_STATIC_ROOK)),
    };
    let strategy = |side: Color| {
        let is_reached = |&&(_, pattern, last): &&Definition| game.first(side, pattern, last).is_some();
        let (own, opposed) = (ranging[side.index()], ranging[(!side).index()]);
        let setting = own.or(opposed.map(|_| STATIC_ROOK)).or(family)?;
        let within = STRATEGIES.iter().filter(|(home, _)| *home == setting).map(|(_, definition)| definition);
        let found = within.chain(ANYWHERE.iter().filter(|_| own.is_none())).find(is_reached);
        let plain = match setting {
            "yagura" | "gangi" | DOUBLE_STATIC_ROOK => STATIC_ROOK,
            _ => setting,
        };
        found.map(|&(id, ..)| id).or((is_long || own.is_some()).then_some(plain))
    };
    (family, Color::ALL.map(strategy))
}

/// The family of a game with two static rooks. Taking the side pawn comes after moves that start a double wing.
fn family(game: Game) -> Option<&'static str> {
    let (side_pawn, others) = DOUBLE_STATIC.split_at(1);
    earliest(game, &Color::ALL, side_pawn).or_else(|| earliest(game, &Color::ALL, others))
}

/// The definition that one of `sides` reaches first.
fn earliest(game: Game, sides: &[Color], definitions: &[Definition]) -> Option<&'static str> {
    let reached = definitions.iter().flat_map(|&(id, pattern, last)| {
        sides.iter().filter_map(move |&side| Some((game.first(side, pattern, last)?, id)))
    });
    reached.min_by_key(|&(ply, _)| ply).map(|(_, id)| id)
}
