//! A review and its puzzles, read back from their JSON. What an earlier release did not write has a default.

use serde::Deserialize;
use yomisuji_board::{Color, Move, Position};
use yomisuji_search::{Line, Value};

use crate::report::ReasonJson;
use crate::report::overview::Overview;

pub(super) struct Stored {
    pub(super) overview: Overview,
    pub(super) moves: Vec<StoredTurn>,
    pub(super) puzzles: Vec<StoredPuzzle>,
    /// The position before each move, and the one after the last.
    pub(super) positions: Vec<Position>,
}

#[derive(Deserialize)]
struct StoredReview {
    #[serde(flatten)]
    overview: Overview,
    start: Start,
    moves: Vec<StoredTurn>,
}

#[derive(Deserialize)]
struct Start {
    sfen: String,
}

#[derive(Deserialize)]
pub(super) struct StoredTurn {
    pub(super) number: u32,
    pub(super) side: Color,
    #[serde(rename = "move")]
    pub(super) played: Move,
    pub(super) notation: String,
    pub(super) time_ms: Option<u64>,
    pub(super) loss: f64,
    pub(super) grade: Option<String>,
    pub(super) best: Scored,
    pub(super) after: Scored,
    pub(super) missed_mate: Option<Scored>,
    #[serde(default)]
    pub(super) reasons: Vec<ReasonJson>,
}

#[derive(Deserialize)]
pub(super) struct Scored {
    pub(super) score: Value,
}

#[derive(Deserialize)]
pub(super) struct StoredPuzzle {
    pub(super) ply: usize,
    pub(super) answers: Vec<Move>,
    #[serde(default)]
    pub(super) near: Vec<Move>,
    #[serde(default)]
    pub(super) solution: Vec<Line>,
}

impl Stored {
    /// There is none unless the texts are a review and its puzzles, and its moves are legal.
    pub(super) fn read(review: &str, puzzles: &str) -> Option<Stored> {
        let StoredReview { overview, start, moves } = serde_json::from_str(review).ok()?;
        let mut positions = vec![Position::from_composed_sfen(&start.sfen).ok()?];
        for turn in &moves {
            // Each is set up afresh, so that it does not carry the whole game with it.
            let mut next = positions.last()?.clone();
            next.play(turn.played).ok()?;
            positions.push(Position::from_composed_sfen(&next.to_sfen()).ok()?);
        }
        Some(Stored { overview, moves, puzzles: serde_json::from_str(puzzles).ok()?, positions })
    }
}

/// A position's SFEN with the move number 1, which is the same however it was reached.
pub(super) fn sfen_of(position: &Position) -> String {
    let sfen = position.to_sfen();
    format!("{} 1", sfen.rsplit_once(' ').map_or(&*sfen, |(rest, _)| rest))
}
