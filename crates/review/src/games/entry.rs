//! What the index keeps of one game.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;
use yomisuji_board::{Color, Move, Position};
use yomisuji_coach::Phase;

use super::deck::{self, Problem};
use super::player;
use super::stored::{Stored, sfen_of};
use crate::report::overview::Overview;
use crate::report::{page, rounded};
use crate::turn::Grade;

/// The seconds at which each band of the time spent on a move starts.
pub(super) const PACES: [u64; 4] = [0, 3, 10, 30];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The name of the page's file, and its size, by which a change is noticed.
    pub(super) page: String,
    pub(super) bytes: u64,
    pub(super) id: String,
    #[serde(flatten)]
    pub(super) overview: Overview,
    /// Black's and White's.
    pub(super) play: [Play; 2],
}

/// How one side played.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Play {
    /// By [`Phase`], and by the bands of [`PACES`].
    pub(super) phases: [Losses; 3],
    pub(super) paces: [Losses; 4],
    /// The graded moves and the missed mates.
    pub(super) faults: Vec<Fault>,
    pub(super) problems: Vec<Problem>,
}

/// Some moves, and the points that they lost together.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Losses {
    pub(super) moves: usize,
    pub(super) points: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fault {
    pub(super) number: u32,
    pub(super) notation: String,
    /// The position and the move, which are the same if the mistake is made again.
    pub(super) id: String,
    /// That of its first reason, unless it is only an inaccuracy or was reviewed before there were reasons.
    pub(super) theme: Option<String>,
    /// The side's chance of winning before it, and the points that it lost.
    pub(super) chance: f64,
    pub(super) loss: f64,
}

impl Entry {
    /// There is none unless `html` is the page of a review.
    pub(super) fn read(name: &str, html: &str) -> Option<Entry> {
        let stored = Stored::read(page::data_of(html, "game")?, page::data_of(html, "puzzles")?)?;
        let Overview { black, white, date, .. } = &stored.overview;
        let moves = stored.moves.iter().map(|turn| turn.played);
        Some(Entry {
            page: name.to_owned(),
            bytes: html.len() as u64,
            id: game_id(&stored.positions[0], moves, [black, white].map(Option::as_deref), date.as_deref()),
            play: Color::ALL.map(|side| Play::new(&stored, side)),
            overview: stored.overview,
        })
    }

    pub(super) fn player(&self, side: Color) -> Option<&str> {
        [&self.overview.black, &self.overview.white][side.index()].as_deref()
    }
}

impl Play {
    fn new(stored: &Stored, side: Color) -> Play {
        let mut play = Play { problems: deck::problems(stored, side), ..Play::default() };
        // Some programs write a time of 0 for every move of a game that had no clock.
        let is_timed = stored.moves.iter().any(|turn| turn.time_ms > Some(0));
        let moves = stored.moves.iter().zip(&stored.positions).zip(Phase::of_each(&stored.positions));
        for ((turn, position), phase) in moves.filter(|((turn, _), _)| turn.side == side) {
            let losses = Losses { moves: 1, points: turn.loss };
            play.phases[phase as usize].add(losses);
            if let Some(time) = turn.time_ms.filter(|_| is_timed) {
                play.paces[PACES.partition_point(|&start| start * 1000 <= time) - 1].add(losses);
            }
            if turn.grade.is_some() || turn.missed_mate.is_some() {
                let is_slight =
                    turn.missed_mate.is_none() && turn.grade.as_deref() == Some(Grade::Inaccuracy.name());
                play.faults.push(Fault {
                    number: turn.number,
                    notation: turn.notation.clone(),
                    id: hash(&format!("{} {}", sfen_of(position), turn.played)),
                    theme: turn.reasons.first().filter(|_| !is_slight).map(|reason| reason.theme.clone()),
                    chance: rounded(turn.best.score.chance(side)),
                    loss: turn.loss,
                });
            }
        }
        play
    }
}

impl Losses {
    pub(super) fn add(&mut self, other: Losses) {
        self.moves += other.moves;
        self.points = rounded(self.points + other.points);
    }

    pub(super) fn sum(all: impl Iterator<Item = Losses>) -> Losses {
        let mut sum = Losses::default();
        all.for_each(|losses| sum.add(losses));
        sum
    }

    pub(super) fn mean(self) -> f64 {
        self.points / self.moves.max(1) as f64
    }
}

/// What tells a game from others in any format: its moves, its players and its day. The day is followed by as much of
/// the time as every format keeps, the hour and the minute.
pub(super) fn game_id(
    start: &Position,
    moves: impl Iterator<Item = Move>,
    players: [Option<&str>; 2],
    date: Option<&str>,
) -> String {
    let moves = moves.map(|mv| mv.to_string());
    let names = players.map(|name| name.map(player::key).unwrap_or_default());
    let date = date_numbers(date).into_iter().take(5).map(|number| number.to_string());
    hash(&Vec::from_iter([sfen_of(start)].into_iter().chain(moves).chain(names).chain(date)).join(" "))
}

/// The numbers in a date, which order `2024/1/9`, `2024-01-10` and `2024年1月11日` alike.
pub(super) fn date_numbers(date: Option<&str>) -> Vec<u64> {
    let numbers = date.unwrap_or_default().split(|c: char| !c.is_ascii_digit());
    numbers.filter_map(|number| number.parse().ok()).collect()
}

fn hash(text: &str) -> String {
    format!("{:016x}", XxHash64::oneshot(0, text.as_bytes()))
}
