//! A reviewed game: the best line of each position, and what each move lost.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use yomisuji_board::{Color, Move, Position};

use super::analyst::{Analyst, Defence, finished};
use super::team::Team;
use crate::record::Record;
use crate::terminal::plain;
use crate::variation::Variation;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// The grade for a loss of winning chance, in percentage points.
    fn of(loss: f64) -> Option<Grade> {
        match loss {
            20.0.. => Some(Grade::Blunder),
            10.0.. => Some(Grade::Mistake),
            5.0.. => Some(Grade::Inaccuracy),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Grade::Inaccuracy => "inaccuracy",
            Grade::Mistake => "mistake",
            Grade::Blunder => "blunder",
        }
    }
}

pub struct Game {
    /// What the input is called.
    pub name: String,
    pub record: Record,
    /// The best line of the first position.
    pub opening: Variation,
    pub turns: Vec<Turn>,
}

/// A move of the game.
pub struct Turn {
    /// Its number in the record, from 1.
    pub ply: usize,
    pub side: Color,
    pub played: Move,
    /// The best line of the position before it.
    pub best: Variation,
    /// The best line of the position after it.
    pub after: Variation,
    /// A mate by checks that it gave up.
    pub missed_mate: Option<Variation>,
}

impl Turn {
    pub fn is_best(&self) -> bool {
        self.best.moves.first() == Some(&self.played)
    }

    /// The winning chance that the move gave away, in percentage points. If the value falls after the
    /// engine's own choice, that is the engine seeing further and no fault of the player's.
    pub fn loss(&self) -> f64 {
        let fall = self.best.value.chance(self.side) - self.after.value.chance(self.side);
        if self.is_best() { 0.0 } else { fall.max(0.0) }
    }

    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss())
    }
}

/// What the first pass finds in a position.
struct FirstLook {
    best: Variation,
    mate: Option<Variation>,
}

impl Game {
    pub fn review(name: String, record: Record, team: &mut Team) -> Result<Game> {
        let plies = record.plies();
        let style = ProgressStyle::with_template("{prefix} {msg} {wide_bar} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(plies as u64 + 1).with_style(style).with_prefix(plain(&name));
        bar.set_message("searching");
        let looks = team
            .map(plies + 1, &bar, |analyst, ply| first_look(analyst, &record.position(ply), ply == plies))?;

        bar.set_message("checking");
        bar.set_length(plies as u64);
        bar.set_position(0);
        let moves: Vec<Move> = record.end().moves().collect();
        let turns = team.map(plies, &bar, |analyst, index| {
            let (position, before) = (record.position(index), &looks[index]);
            let mut turn = Turn {
                ply: index + 1,
                side: position.side_to_move(),
                played: moves[index],
                best: before.best.clone(),
                after: looks[index + 1].best.clone(),
                missed_mate: None,
            };
            match &before.mate {
                Some(mate) => check_mate(analyst, &mut turn, position, mate),
                None => check_fault(analyst, &mut turn, position),
            }
            turn
        })?;
        bar.finish_and_clear();
        Ok(Game { name, opening: looks[0].best.clone(), record, turns })
    }

    pub fn turns_of(&self, side: Color) -> impl Iterator<Item = &Turn> {
        self.turns.iter().filter(move |turn| turn.side == side)
    }

    /// The position in which a move was made.
    pub fn before(&self, turn: &Turn) -> Position {
        self.record.position(turn.ply - 1)
    }
}

/// Only the last position can have ended the game: players may not notice a repetition, and play on.
fn first_look(analyst: &mut Analyst, position: &Position, is_last: bool) -> FirstLook {
    if let Some(best) = finished(position).filter(|_| is_last) {
        return FirstLook { best, mate: None };
    }
    let (searched, mate) = (analyst.search(position), analyst.mate(position));
    FirstLook { best: quicker_win(searched, mate.as_ref(), position.side_to_move()), mate }
}

/// The proof, unless the search wins sooner.
fn quicker_win(searched: Variation, proof: Option<&Variation>, winner: Color) -> Variation {
    let plies = |line: &Variation| line.value.win_for(winner).unwrap_or(u32::MAX);
    proof.filter(|proof| plies(proof) <= plies(&searched)).cloned().unwrap_or(searched)
}

/// Finds whether a move kept the mate that its side had. A slower mate is no miss, and nor is a doubt.
fn check_mate(analyst: &mut Analyst, turn: &mut Turn, mut position: Position, mate: &Variation) {
    position.make(turn.played);
    let proof = match analyst.defence(&position) {
        Defence::Mated(proof) => proof,
        _ if mate.moves[0] == turn.played => {
            Variation::proved(&mate.moves[1..], Some(turn.side), yomisuji_search::Ending::Mate)
        }
        Defence::Escapes => return turn.missed_mate = Some(mate.clone()).filter(|_| !turn.is_best()),
        Defence::Unknown => return,
    };
    turn.after = quicker_win(turn.after.clone(), Some(&proof), turn.side);
}

/// The position after the played move was searched a ply further into the game than the best move was.
/// Before the player is blamed, the best move is searched as far, for it may have the same flaw.
fn check_fault(analyst: &mut Analyst, turn: &mut Turn, mut position: Position) {
    let is_doubtful = turn.grade().is_some() && turn.best.value.win_for(turn.side).is_none();
    if let Some(&best) = turn.best.moves.first().filter(|_| is_doubtful) {
        position.make(best);
        turn.best = first_look(analyst, &position, true).best.after(best);
    }
}
