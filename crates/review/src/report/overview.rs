//! What a record says of its game as a whole: who played, on what terms, and who won.

use yomisuji_board::{Color, Handicap, Position, Rules};
use yomisuji_record::{Reason, Record, Termination};

#[derive(Clone, Debug)]
pub(super) struct Overview {
    pub(super) players: [Option<String>; 2],
    pub(super) event: Option<String>,
    pub(super) date: Option<String>,
    /// As KIF names it, such as `二枚落ち`.
    pub(super) handicap: Option<String>,
    /// In the record's own words.
    pub(super) ending: Option<String>,
    /// Its name in JSON.
    pub(super) reason: Option<&'static str>,
    pub(super) winner: Option<Color>,
}

impl Overview {
    pub(super) fn new(record: &Record) -> Overview {
        let header = |keys: [&str; 2]| keys.iter().find_map(|key| record.header(key)).map(str::to_owned);
        let by_the_rules = || record.last_position().outcome(Rules::default()).map(Termination::from);
        let termination = record.termination().cloned().or_else(by_the_rules);
        Overview {
            players: Color::ALL.map(|side| record.player(side).map(str::to_owned)),
            event: header(["棋戦", "表題"]),
            date: header(["開始日時", "対局日"]),
            handicap: handicap(record.start()),
            ending: record.termination().map(Termination::to_string),
            reason: termination.as_ref().and_then(|termination| reason_name(termination.reason())),
            winner: termination.and_then(|termination| termination.winner()),
        }
    }
}

/// The name of a handicap, as KIF has it. The position tells, and not the header, which many records lack.
pub fn handicap(start: &Position) -> Option<String> {
    Handicap::of(start)
        .filter(|&handicap| handicap != Handicap::Even)
        .map(|handicap| handicap.kif_name().to_owned())
}

/// The reasons that have a name in JSON.
pub const REASON_NAMES: [(Reason, &str); 16] = [
    (Reason::Resignation, "resignation"),
    (Reason::Checkmate, "checkmate"),
    (Reason::TimeUp, "time_up"),
    (Reason::Disconnection, "disconnection"),
    (Reason::IllegalMove, "illegal_move"),
    (Reason::PerpetualCheck, "perpetual_check"),
    (Reason::Declaration, "declaration"),
    (Reason::Try, "try"),
    (Reason::Forfeit, "forfeit"),
    (Reason::Repetition, "repetition"),
    (Reason::Impasse, "impasse"),
    (Reason::MoveLimit, "move_limit"),
    (Reason::Draw, "draw"),
    (Reason::NoMate, "no_mate"),
    (Reason::SealedMove, "sealed_move"),
    (Reason::Interruption, "interruption"),
];

/// A reason's name in JSON.
pub fn reason_name(reason: Reason) -> Option<&'static str> {
    REASON_NAMES.iter().find(|entry| entry.0 == reason).map(|entry| entry.1)
}
