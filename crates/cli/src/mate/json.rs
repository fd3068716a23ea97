//! The result of `mate` as JSON.

use serde::Serialize;
use yomisuji_board::{Move, Position};
use yomisuji_mate::{Answer, Mate, Solution};
use yomisuji_record::Notation;

use super::text;
use crate::value::color_name;

#[derive(Serialize)]
struct Solved {
    format: &'static str,
    version: u32,
    sfen: String,
    side_to_move: &'static str,
    answer: &'static str,
    reason: Option<&'static str>,
    plies: Option<usize>,
    shortest: Option<bool>,
    pv: Vec<String>,
    notation: Vec<String>,
    nodes: u64,
    time_ms: u128,
}

pub fn result(position: &Position, solution: &Solution) -> serde_json::Result<String> {
    let (answer, reason) = match *solution.answer() {
        Answer::Mate(_) => ("mate", None),
        Answer::NoMate => ("no_mate", None),
        Answer::Unknown(reason) => ("unknown", Some(text::names(reason).0)),
    };
    let moves = solution.mate().map(Mate::moves).unwrap_or_default();
    serde_json::to_string(&Solved {
        format: "yomisuji-mate",
        version: 1,
        sfen: position.to_sfen(),
        side_to_move: color_name(position.side_to_move()),
        answer,
        reason,
        plies: solution.mate().map(|mate| mate.moves().len()),
        shortest: solution.mate().map(Mate::is_shortest),
        pv: moves.iter().map(Move::to_string).collect(),
        notation: Notation::Japanese.each(position, moves),
        nodes: solution.nodes(),
        time_ms: solution.elapsed().as_millis(),
    })
}
