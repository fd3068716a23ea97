//! The result of `analyze` as JSON.

use serde::Serialize;
use yomisuji_board::Position;
use yomisuji_review::{Variation, VariationJson};
use yomisuji_search::Report;

use crate::value::color_name;

#[derive(Serialize)]
struct Analysis {
    format: &'static str,
    version: u32,
    sfen: String,
    side_to_move: &'static str,
    best_move: Option<String>,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<VariationJson>,
    last_whole_line: Option<VariationJson>,
    stability: Stability,
}

#[derive(Serialize)]
struct Stability {
    stable_iterations: u32,
    best_move_changes: u32,
    researches: u32,
    failed_fail_highs: u32,
}

pub fn result(position: &Position, report: &Report) -> serde_json::Result<String> {
    let (side, instability) = (position.side_to_move(), report.instability());
    serde_json::to_string(&Analysis {
        format: "yomisuji-analysis",
        version: 1,
        sfen: position.to_sfen(),
        side_to_move: color_name(side),
        best_move: report.best_move().map(|mv| mv.to_string()),
        depth: report.depth(),
        nodes: report.nodes(),
        time_ms: report.elapsed().as_millis(),
        lines: report.lines().iter().map(|line| Variation::new(line, side).json(position)).collect(),
        last_whole_line: report.last_exact_line().map(|line| Variation::new(line, side).json(position)),
        stability: Stability {
            stable_iterations: instability.stable_iterations(),
            best_move_changes: instability.best_move_changes(),
            researches: instability.researches(),
            failed_fail_highs: instability.failed_fail_highs(),
        },
    })
}
