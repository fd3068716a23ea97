//! A reviewed game as JSON, for programs and for the page.

use serde::Serialize;
use yomisuji_board::Color;

use super::annotate;
use super::game::{Game, Grade, Turn};
use crate::notation;
use crate::value::{color_name, rounded};
use crate::variation::VariationJson;

#[derive(Serialize)]
pub struct GameJson<'a> {
    format: &'static str,
    version: u32,
    /// It is left out of a page, which may be published.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    black: Option<&'a str>,
    white: Option<&'a str>,
    event: Option<&'a str>,
    date: Option<&'a str>,
    ending: Option<&'a str>,
    illegal_move: Option<FoulJson<'a>>,
    start: StartJson,
    moves: Vec<TurnJson>,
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
    side: &'static str,
    #[serde(rename = "move")]
    usi: String,
    notation: String,
    sfen: String,
    comment: Option<String>,
    loss: f64,
    grade: Option<&'static str>,
    best: VariationJson,
    after: VariationJson,
    missed_mate: Option<VariationJson>,
}

pub fn game(game: &Game) -> serde_json::Result<String> {
    serde_json::to_string(&GameJson { file: Some(&game.name), ..GameJson::new(game) })
}

impl GameJson<'_> {
    pub fn new(game: &Game) -> GameJson<'_> {
        let (record, start) = (&game.record, game.record.position(0));
        let field = |keys: [&str; 2]| keys.iter().find_map(|key| record.kif().field(key));
        GameJson {
            format: "yomisuji-review",
            version: 1,
            file: None,
            black: record.player(Color::Black),
            white: record.player(Color::White),
            event: field(["棋戦", "表題"]),
            date: field(["開始日時", "対局日"]),
            ending: record.kif().ending(),
            illegal_move: record.foul().map(|foul| FoulJson {
                ply: record.plies() + 1,
                line: foul.line,
                text: &foul.text,
            }),
            start: StartJson {
                sfen: start.to_sfen(),
                comment: comment(game, 0),
                best: game.opening.json(&start),
            },
            moves: game.turns.iter().map(|turn| TurnJson::new(game, turn)).collect(),
        }
    }
}

impl TurnJson {
    fn new(game: &Game, turn: &Turn) -> TurnJson {
        let (before, after) = (game.before(turn), game.record.position(turn.ply));
        TurnJson {
            ply: turn.ply,
            side: color_name(turn.side),
            usi: turn.played.to_string(),
            notation: notation::japanese(&before, turn.played),
            sfen: after.to_sfen(),
            comment: comment(game, turn.ply),
            loss: rounded(turn.loss()),
            grade: turn.grade().map(Grade::name),
            best: turn.best.json(&before),
            after: turn.after.json(&after),
            missed_mate: turn.missed_mate.as_ref().map(|mate| mate.json(&before)),
        }
    }
}

/// What people wrote about a position.
fn comment(game: &Game, ply: usize) -> Option<String> {
    let lines: Vec<&str> =
        game.record.kif().comments(ply).filter(|line| !annotate::is_analysis(line)).collect();
    Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
}
