//! A reviewed game as JSON, for programs and for the page.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use yomisuji_board::{Color, Move, Position};
use yomisuji_record::{NodeId, Notation, Record};
use yomisuji_search::Line;

use super::annotate;
use super::overview::Overview;
use super::text::{Bilingual, Text};
use crate::provenance::Provenance;
use crate::review::{Review, branches};
use crate::turn::{Grade, Turn};

const FORMAT: &str = "yomisuji-review";

impl Review {
    /// The review as one line of JSON, in the format `yomisuji-review`.
    pub fn json(&self) -> String {
        let variations = self.variations.iter().map(|(_, review)| VariationJson {
            sfen: review.record.start().to_sfen(),
            moves: ReviewJson::new(review).moves,
        });
        to_string(&ReviewJson {
            variations: variations.collect(),
            skipped_variations: self.skipped_variations(),
            file: self.file.as_deref(),
            game: self.game,
            ..ReviewJson::new(self)
        })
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
    engine: &'a Provenance,
    #[serde(flatten)]
    overview: Overview,
    illegal_move: Option<FoulJson<'a>>,
    skipped_variations: usize,
    turning_point: Option<usize>,
    start: StartJson<'a>,
    moves: Vec<TurnJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<VariationJson<'a>>,
}

#[derive(Serialize)]
struct VariationJson<'a> {
    sfen: String,
    moves: Vec<TurnJson<'a>>,
}

/// What a book offers before a move.
#[derive(Serialize)]
struct BookJson<'a> {
    moves: &'a [Move],
    notation: Vec<String>,
    /// Whether the move is its side's first that the book lacks.
    leaves: bool,
}

#[derive(Serialize)]
struct FoulJson<'a> {
    ply: usize,
    line: usize,
    text: &'a str,
}

#[derive(Serialize)]
struct StartJson<'a> {
    sfen: String,
    comment: Option<String>,
    best: NotatedLine<'a>,
}

#[derive(Serialize)]
struct TurnJson<'a> {
    ply: usize,
    number: u32,
    side: Color,
    sfen: String,
    comment: Option<String>,
    time_ms: Option<u64>,
    #[serde(flatten)]
    judgement: JudgementJson<'a>,
    missed_mate: Option<NotatedLine<'a>>,
    threat: Option<NotatedLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    book: Option<BookJson<'a>>,
}

/// What a move of a game and a move that is tried have in common.
#[derive(Serialize)]
pub(crate) struct JudgementJson<'a> {
    #[serde(rename = "move")]
    usi: Move,
    notation: String,
    agrees: bool,
    loss: f64,
    grade: Option<&'static str>,
    best: NotatedLine<'a>,
    after: NotatedLine<'a>,
    reasons: Vec<ReasonJson>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ReasonJson {
    kind: String,
    pub(crate) theme: String,
    #[serde(flatten)]
    text: Text,
    pv: Vec<Move>,
    notation: Vec<String>,
}

/// A line with its moves in Japanese notation too. It serialises as the line does, with the field `notation` added.
#[derive(Debug, Serialize)]
pub struct NotatedLine<'a> {
    #[serde(flatten)]
    line: &'a Line,
    notation: Vec<String>,
}

impl<'a> NotatedLine<'a> {
    /// Notates `line`, which starts in `position`.
    pub fn new(line: &'a Line, position: &Position) -> NotatedLine<'a> {
        NotatedLine { line, notation: Notation::Japanese.each(position, line.moves()) }
    }
}

impl ReviewJson<'_> {
    /// Without the review's source and its variations.
    pub(super) fn new(review: &Review) -> ReviewJson<'_> {
        let (record, start, both) = (&review.record, review.record.start(), Bilingual::new());
        ReviewJson {
            format: FORMAT,
            version: 1,
            file: None,
            game: None,
            engine: &review.provenance,
            overview: Overview::new(review),
            illegal_move: record.foul().map(|foul| FoulJson {
                ply: review.turns.len() + 1,
                line: foul.line(),
                text: foul.text(),
            }),
            skipped_variations: branches(record).count(),
            variations: Vec::new(),
            turning_point: review.turning_point().map(Turn::ply),
            start: StartJson {
                sfen: start.to_sfen(),
                comment: comment(record, record.root()),
                best: NotatedLine::new(&review.turns[0].best, start),
            },
            moves: review.turns.iter().map(|turn| TurnJson::new(review, turn, &both)).collect(),
        }
    }
}

impl<'a> TurnJson<'a> {
    fn new(review: &Review, turn: &'a Turn, both: &Bilingual) -> TurnJson<'a> {
        let (before, after) = (review.before(turn), review.record.position(turn.ply));
        TurnJson {
            ply: turn.ply,
            number: turn.number,
            side: turn.side,
            sfen: after.to_sfen(),
            comment: comment(&review.record, review.record.node_at(turn.ply)),
            time_ms: turn.time.map(milliseconds),
            book: (!turn.book.is_empty()).then(|| BookJson {
                moves: &turn.book,
                notation: turn.book.iter().map(|&mv| Notation::Japanese.one(&before, mv)).collect(),
                leaves: review.left_book(turn.side) == Some(turn),
            }),
            judgement: JudgementJson::new(&before, turn, both),
            missed_mate: turn.missed_mate.as_ref().map(|mate| NotatedLine::new(mate, &before)),
            threat: turn.threat.as_ref().map(|threat| NotatedLine::new(threat, &review.after_pass(turn))),
        }
    }
}

impl<'a> JudgementJson<'a> {
    pub(crate) fn new(before: &Position, turn: &'a Turn, both: &Bilingual) -> JudgementJson<'a> {
        let reasons = turn.reasons(before).into_iter().map(|reason| ReasonJson {
            kind: reason.kind().to_owned(),
            theme: reason.theme().to_owned(),
            text: both.text(|words| words.reason(&reason, before, Notation::Japanese)),
            notation: Notation::Japanese.each(before, &reason.pv),
            pv: reason.pv,
        });
        JudgementJson {
            usi: turn.played,
            notation: Notation::Japanese.one(before, turn.played),
            agrees: turn.agrees(),
            loss: rounded(turn.loss()),
            grade: turn.grade().map(Grade::name),
            best: NotatedLine::new(&turn.best, before),
            after: NotatedLine::new(&turn.after, &before.after(&[turn.played])),
            reasons: reasons.collect(),
        }
    }
}

/// A percentage to one decimal place.
pub(crate) fn rounded(percent: f64) -> f64 {
    (percent * 10.0).round() / 10.0
}

pub(super) fn milliseconds(time: Duration) -> u64 {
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
