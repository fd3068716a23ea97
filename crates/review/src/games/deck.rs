//! The deck: the mistakes that make clear problems, in the form of ShogiHome's 次の一手 collections.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use yomisuji_board::{Color, Move};
use yomisuji_record::Notation;
use yomisuji_search::{Line, Value};

use super::stored::{Stored, StoredPuzzle, sfen_of};
use crate::report::ReasonJson;

/// Problems from reviewed games, each with a clear answer. It serialises in ShogiHome's format `shogihome-next-move`,
/// with some more fields for the drill, which that format allows.
#[derive(Clone, Debug, Serialize)]
pub struct Deck {
    format: &'static str,
    version: u32,
    problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Problem {
    sfen: String,
    /// The best move, the others that are as good, and the best wrong one.
    candidates: Vec<Candidate>,
    actual_move: ActualMove,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous_move: Option<PreviousMove>,
    source: Source,
    legal: Vec<Move>,
    /// 次善手: the moves that are nearly right.
    near: Vec<Move>,
    /// The line of the best move, in Japanese notation.
    notation: Vec<String>,
    reasons: Vec<ReasonJson>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Candidate {
    usi: Move,
    #[serde(flatten)]
    score: Option<Score>,
    accepted: bool,
    pv: Vec<Move>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ActualMove {
    usi: Move,
    #[serde(flatten)]
    score: Score,
    notation: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PreviousMove {
    usi: Move,
    sfen: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    ply: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    black_player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white_player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    handicap: Option<String>,
}

/// Centipawns for Black, or the plies to a mate, which are negative if White wins.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Score {
    Score(i32),
    Mate(i64),
}

impl From<Value> for Score {
    fn from(value: Value) -> Score {
        match value {
            Value::Estimate { cp } => Score::Score(cp),
            Value::Win { plies, winner } => Score::Mate([1, -1][winner.index()] * i64::from(plies)),
        }
    }
}

impl Deck {
    /// The problems of both sides in one game, from its [JSON](crate::Review::json) and that of its
    /// [puzzles](crate::Review::puzzles). There is no deck if the texts are anything else.
    pub fn from_json(review: &str, puzzles: &str) -> Option<Deck> {
        let stored = Stored::read(review, puzzles)?;
        Some(Deck::new(Color::ALL.into_iter().flat_map(|side| problems(&stored, side))))
    }

    /// Of several problems with one position, it keeps the first.
    pub(super) fn new(problems: impl Iterator<Item = Problem>) -> Deck {
        let mut seen = HashSet::new();
        let problems = problems.filter(|problem| seen.insert(problem.sfen.clone())).collect();
        Deck { format: "shogihome-next-move", version: 1, problems }
    }

    /// How many problems it has.
    pub fn len(&self) -> usize {
        self.problems.len()
    }

    /// Whether it has no problem.
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }
}

/// The problems that one side of a game gives.
pub(super) fn problems(stored: &Stored, side: Color) -> Vec<Problem> {
    stored.puzzles.iter().filter_map(|puzzle| Problem::new(stored, puzzle, side)).collect()
}

impl Problem {
    fn new(stored: &Stored, puzzle: &StoredPuzzle, side: Color) -> Option<Problem> {
        let index = puzzle.ply.checked_sub(1)?;
        let turn = stored.moves.get(index).filter(|turn| turn.side == side)?;
        let (position, (best, wrong)) = (&stored.positions[index], puzzle.solution.split_first()?);
        let searched = |line: &Line, accepted| {
            let score = Some(line.value().into());
            Some(Candidate { usi: line.head()?, score, accepted, pv: line.moves().to_vec() })
        };
        // A slower mate wins all the same, so it solves a problem.
        let (slower, near) =
            if wrong.is_empty() { (&puzzle.near[..], &[][..]) } else { (&[][..], &puzzle.near[..]) };
        let others = puzzle.answers.iter().chain(slower).filter(|&&mv| !best.starts_with(mv));
        let others = others.map(|&usi| Candidate { usi, score: None, accepted: true, pv: vec![usi] });
        let wrong = wrong.iter().filter_map(|line| searched(line, false));
        let (overview, score) = (&stored.overview, turn.after.score);
        Some(Problem {
            sfen: sfen_of(position),
            candidates: [searched(best, true)?].into_iter().chain(others).chain(wrong).collect(),
            actual_move: ActualMove {
                usi: turn.played,
                score: score.into(),
                notation: turn.notation.clone(),
            },
            previous_move: index.checked_sub(1).map(|before| PreviousMove {
                usi: stored.moves[before].played,
                sfen: sfen_of(&stored.positions[before]),
            }),
            source: Source {
                ply: turn.number,
                black_player: overview.black.clone(),
                white_player: overview.white.clone(),
                date: overview.date.clone(),
                handicap: overview.handicap.clone(),
            },
            legal: position.legal_moves().to_vec(),
            near: near.to_vec(),
            notation: Notation::Japanese.each(position, best.moves()),
            reasons: turn.reasons.clone(),
        })
    }
}
