//! The result of `analyze` as JSON.

use serde::Serialize;
use yomisuji_board::{Color, Move, Position};
use yomisuji_player::Analysis;
use yomisuji_review::{NotatedLine, Provenance, Trial};
use yomisuji_search::{Bound, Instability};

#[derive(Serialize)]
struct AnalysisJson<'a> {
    format: &'static str,
    version: u32,
    engine: &'a Provenance,
    sfen: String,
    side_to_move: Color,
    best_move: Option<Move>,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<NotatedLine<'a>>,
    last_whole_line: Option<NotatedLine<'a>>,
    stability: Instability,
    tries: &'a [Trial],
}

pub fn result(
    position: &Position,
    analysis: &Analysis,
    tries: &[Trial],
    engine: &Provenance,
) -> serde_json::Result<String> {
    let notated = |line| NotatedLine::new(line, position);
    serde_json::to_string(&AnalysisJson {
        format: "yomisuji-analysis",
        version: 1,
        engine,
        sfen: position.to_sfen(),
        side_to_move: position.side_to_move(),
        best_move: analysis.best_move(),
        depth: analysis.line().depth(),
        nodes: analysis.nodes(),
        time_ms: analysis.elapsed().as_millis(),
        lines: analysis.lines().iter().map(notated).collect(),
        last_whole_line: (analysis.line().bound() != Bound::Exact)
            .then(|| notated(&analysis.exact_lines()[0])),
        stability: analysis.instability(),
        tries,
    })
}
