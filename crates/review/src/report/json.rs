//! A reviewed game as JSON, for programs and for the page.

use std::time::Duration;

use serde::Serialize;
use yomisuji_board::{Color, Move, Position};
use yomisuji_record::{NodeId, Notation, Record};
use yomisuji_search::{Bound, Ending};

use super::annotate;
use super::overview::Overview;
use crate::review::{Review, Totals};
use crate::turn::{Grade, Turn};
use crate::value::Value;
use crate::variation::Variation;

const FORMAT: &str = "yomisuji-review";

impl Review {
    /// The review as one line of JSON, in the format `yomisuji-review`.
    pub fn json(&self) -> String {
        to_string(&ReviewJson { file: self.file.as_deref(), game: self.game, ..ReviewJson::new(self) })
    }
}

pub(super) fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

#[derive(Serialize)]
pub(super) struct ReviewJson<'a> {
    format: &'static str,
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<usize>,
    #[serde(flatten)]
    overview: OverviewJson,
    illegal_move: Option<FoulJson<'a>>,
    skipped_variations: usize,
    turning_point: Option<usize>,
    start: StartJson,
    moves: Vec<TurnJson>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct OverviewJson {
    pub(super) black: Option<String>,
    pub(super) white: Option<String>,
    event: Option<String>,
    pub(super) date: Option<String>,
    handicap: Option<String>,
    ending: Option<String>,
    reason: Option<&'static str>,
    winner: Option<&'static str>,
    totals: Sides,
}

#[derive(Clone, Debug, Serialize)]
struct Sides {
    black: TotalsJson,
    white: TotalsJson,
}

#[derive(Clone, Debug, Serialize)]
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

#[derive(Serialize)]
struct FoulJson<'a> {
    ply: usize,
    line: usize,
    text: &'a str,
}

#[derive(Serialize)]
struct StartJson {
    sfen: String,
    comment: Option<String>,
    best: VariationJson,
}

#[derive(Serialize)]
struct TurnJson {
    ply: usize,
    number: u32,
    side: &'static str,
    #[serde(rename = "move")]
    usi: String,
    notation: String,
    sfen: String,
    comment: Option<String>,
    time_ms: Option<u64>,
    agrees: bool,
    loss: f64,
    grade: Option<&'static str>,
    best: VariationJson,
    after: VariationJson,
    missed_mate: Option<VariationJson>,
    threat: Option<VariationJson>,
}

/// A [`Variation`] as JSON has it: see [`Variation::json`].
#[derive(Debug, Serialize)]
pub struct VariationJson {
    score: ValueJson,
    bound: &'static str,
    black_chance: f64,
    depth: u32,
    ending: Option<&'static str>,
    pv: Vec<String>,
    notation: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum ValueJson {
    Estimate { cp: i32 },
    Win { mate: u32, winner: &'static str },
}

impl ReviewJson<'_> {
    /// Without the review's source.
    pub(super) fn new(review: &Review) -> ReviewJson<'_> {
        let (record, start) = (&review.record, review.record.start());
        ReviewJson {
            format: FORMAT,
            version: 1,
            file: None,
            game: None,
            overview: OverviewJson::new(review),
            illegal_move: record.foul().map(|foul| FoulJson {
                ply: review.turns.len() + 1,
                line: foul.line(),
                text: foul.text(),
            }),
            skipped_variations: review.skipped_variations(),
            turning_point: review.turning_point().map(Turn::ply),
            start: StartJson {
                sfen: start.to_sfen(),
                comment: comment(record, record.root()),
                best: review.line_at(0).json(start),
            },
            moves: review.turns.iter().map(|turn| TurnJson::new(review, turn)).collect(),
        }
    }
}

impl OverviewJson {
    pub(super) fn new(review: &Review) -> OverviewJson {
        let Overview { players: [black, white], event, date, handicap, ending, reason, winner } =
            Overview::new(&review.record);
        let totals = |side| TotalsJson::new(review.totals(side));
        let totals = Sides { black: totals(Color::Black), white: totals(Color::White) };
        OverviewJson {
            black,
            white,
            event,
            date,
            handicap,
            ending,
            reason,
            winner: winner.map(side_name),
            totals,
        }
    }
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

impl TurnJson {
    fn new(review: &Review, turn: &Turn) -> TurnJson {
        let (before, after) = (review.before(turn), review.record.position(turn.ply));
        TurnJson {
            ply: turn.ply,
            number: turn.number,
            side: side_name(turn.side),
            usi: turn.played.to_string(),
            notation: Notation::Japanese.one(&before, turn.played),
            sfen: after.to_sfen(),
            comment: comment(&review.record, review.record.node_at(turn.ply)),
            time_ms: turn.time.map(milliseconds),
            agrees: turn.agrees(),
            loss: rounded(turn.loss()),
            grade: turn.grade().map(Grade::name),
            best: turn.best.json(&before),
            after: turn.after.json(&after),
            missed_mate: turn.missed_mate.as_ref().map(|mate| mate.json(&before)),
            threat: turn.threat.as_ref().map(|threat| threat.json(&review.after_pass(turn))),
        }
    }
}

impl Variation {
    /// The line from `position`, to be serialised as in a review's JSON.
    pub fn json(&self, position: &Position) -> VariationJson {
        VariationJson {
            score: match self.value {
                Value::Estimate { cp } => ValueJson::Estimate { cp },
                Value::Win { plies, winner } => ValueJson::Win { mate: plies, winner: side_name(winner) },
            },
            bound: match self.bound {
                Bound::Exact => "exact",
                Bound::Lower => "lower",
                Bound::Upper => "upper",
            },
            black_chance: rounded(self.value.chance(Color::Black)),
            depth: self.depth,
            ending: self.ending.map(ending_name),
            pv: self.moves.iter().map(Move::to_string).collect(),
            notation: Notation::Japanese.each(position, &self.moves),
        }
    }
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Quiet => "quiet",
        Ending::Mate => "mate",
        Ending::Repetition => "repetition",
        Ending::PerpetualCheck => "perpetual_check",
        Ending::Declaration => "declaration",
        Ending::Try => "try",
        Ending::MoveLimit => "move_limit",
        Ending::PlyLimit => "ply_limit",
        _ => "other",
    }
}

pub(super) fn side_name(side: Color) -> &'static str {
    ["black", "white"][side.index()]
}

/// A percentage to one decimal place.
fn rounded(percent: f64) -> f64 {
    (percent * 10.0).round() / 10.0
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}

/// What people wrote about a position. The last has the comments on the ending too.
fn comment(record: &Record, id: NodeId) -> Option<String> {
    let end = record.children(id).next().filter(|&next| record[next].termination().is_some());
    let lines = [id].into_iter().chain(end).flat_map(|id| record[id].comments());
    let lines: Vec<&str> =
        lines.map(|line| line.trim_end()).filter(|line| !annotate::is_analysis(line)).collect();
    Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
}
