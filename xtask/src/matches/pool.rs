//! Playing pairs of games side by side. Each table keeps its two processes from game to game.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use anyhow::{Context, Result};

use super::game;
use super::openings::Openings;
use super::player::Player;
use super::record::{Pair, Seat};
use super::setup::{Conditions, Setup};
use crate::peer::Setting;

/// A pair of games to play.
pub struct Assignment {
    /// Selects the opening.
    pub number: usize,
    /// Options to set first: A's, then B's.
    pub options: [Vec<Setting>; 2],
}

/// Decides what is played, and takes the results.
pub trait Organizer: Send {
    /// The next pair, or `None` when there is no more to play.
    fn assign(&mut self) -> Option<Assignment>;
    fn collect(&mut self, pair: Pair) -> Result<()>;
}

/// Two running engines.
pub struct Table {
    players: [Player; 2],
    conditions: Conditions,
}

/// Starts the engines of so many tables.
pub fn seat(setup: &Setup, tables: usize) -> Result<Vec<Table>> {
    let Setup { a, b, conditions, .. } = setup;
    let table = |_| {
        let a = Player::start(a, *conditions).context("engine A")?;
        let b = Player::start(b, *conditions).context("engine B")?;
        Ok(Table { players: [a, b], conditions: *conditions })
    };
    (0..tables).map(table).collect()
}

/// Plays until the organizer has no more to assign, or a table fails. Pairs under way are finished.
pub fn play(tables: Vec<Table>, openings: &Openings, organizer: &mut impl Organizer) -> Result<()> {
    let (organizer, failed) = (Mutex::new(organizer), AtomicBool::new(false));
    let lock = || organizer.lock().expect("no table panics");
    let work = |mut table: Table| -> Result<()> {
        while !failed.load(Ordering::Relaxed) {
            let Some(assignment) = lock().assign() else { break };
            let played = table.play(&assignment, openings).and_then(|pair| lock().collect(pair));
            played.inspect_err(|_| failed.store(true, Ordering::Relaxed))?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = tables.into_iter().map(|table| scope.spawn(|| work(table))).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

impl Table {
    fn play(&mut self, Assignment { number, options }: &Assignment, openings: &Openings) -> Result<Pair> {
        let opening = openings.get(*number);
        let mut game = |black| game::play(&mut self.players, options, black, &opening, self.conditions);
        Ok(Pair { number: *number, games: [game(Seat::A)?, game(Seat::B)?] })
    }
}
