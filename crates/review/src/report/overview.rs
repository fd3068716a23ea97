//! What a review says of its game as a whole: who played, on what terms, who won, and each side's totals.

use serde::{Deserialize, Serialize};
use yomisuji_board::{Color, Handicap, Rules};
use yomisuji_record::{Reason, Record, Termination};

use super::json::{milliseconds, rounded};
use super::openings::Openings;
use crate::review::{Review, Totals};
use crate::turn::Grade;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Overview {
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    event: Option<String>,
    pub(crate) date: Option<String>,
    /// As KIF names it, such as `二枚落ち`. The position tells, and not the header, which many records lack.
    pub(crate) handicap: Option<String>,
    /// In the record's own words.
    pub(super) ending: Option<String>,
    pub(super) reason: Option<Reason>,
    pub(crate) winner: Option<Color>,
    #[serde(default)]
    pub(crate) openings: Openings,
    totals: Sides,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Sides {
    black: TotalsJson,
    white: TotalsJson,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TotalsJson {
    moves: usize,
    agreement: Option<f64>,
    mean_loss: Option<f64>,
    blunders: usize,
    mistakes: usize,
    inaccuracies: usize,
    missed_mates: usize,
    time_ms: Option<u64>,
}

impl Overview {
    pub(super) fn new(review: &Review) -> Overview {
        let record = &review.record;
        let by_the_rules = || record.last_position().outcome(Rules::default()).map(Termination::from);
        let termination = record.termination().cloned().or_else(by_the_rules);
        let totals = |side| TotalsJson::new(review.totals(side));
        Overview {
            black: record.player(Color::Black).map(str::to_owned),
            white: record.player(Color::White).map(str::to_owned),
            event: record.header("棋戦").or_else(|| record.header("表題")).map(str::to_owned),
            date: date(record).map(str::to_owned),
            handicap: Handicap::of(record.start())
                .filter(|&handicap| handicap != Handicap::Even)
                .map(|handicap| handicap.kif_name().to_owned()),
            ending: record.termination().map(Termination::to_string),
            reason: termination.as_ref().map(Termination::reason).filter(|&reason| reason != Reason::Unknown),
            winner: termination.and_then(|termination| termination.winner()),
            openings: Openings::new(record),
            totals: Sides { black: totals(Color::Black), white: totals(Color::White) },
        }
    }
}

/// When a game was played, in the record's own words.
pub(crate) fn date(record: &Record) -> Option<&str> {
    record.header("開始日時").or_else(|| record.header("対局日"))
}

impl TotalsJson {
    fn new(totals: Totals) -> TotalsJson {
        TotalsJson {
            moves: totals.turns().count(),
            agreement: totals.agreement().map(rounded),
            mean_loss: totals.mean_loss().map(rounded),
            blunders: totals.count(Grade::Blunder),
            mistakes: totals.count(Grade::Mistake),
            inaccuracies: totals.count(Grade::Inaccuracy),
            missed_mates: totals.missed_mates(),
            time_ms: totals.time().map(milliseconds),
        }
    }
}
