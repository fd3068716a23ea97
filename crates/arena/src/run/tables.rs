//! Playing pairs of games side by side. Each table keeps its two contestants from game to game.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::thread;

use yomisuji_board::Position;

use super::record::{Pair, SavedGame, Seat, Terms};
use crate::contestant::Contestant;
use crate::error::{Error, Result};
use crate::openings::Openings;
use crate::referee::play_game;

/// Decides what is played, and takes the results.
pub(crate) trait Organizer {
    /// A's contestant and B's.
    type Table: Send;

    fn contestants(table: &mut Self::Table) -> [&mut dyn Contestant; 2];

    /// Prepares a table for the next pair and gives its number, or `None` when there is no more to play.
    fn assign(&mut self, table: &mut Self::Table) -> Option<usize>;

    fn collect(&mut self, pair: Pair) -> Result<()>;
}

/// Starts the contestants of so many tables.
pub(crate) fn seat<C>(tables: usize, start: impl Fn(Seat) -> Result<C>) -> Result<Vec<[C; 2]>> {
    let start = |seat| start(seat).map_err(|error| Error::Contestant(format!("engine {seat:?}: {error}")));
    (0..tables).map(|_| Ok([start(Seat::A)?, start(Seat::B)?])).collect()
}

/// Plays until the organizer has no more to assign, or something fails. Pairs under way are finished.
/// The organizer stays on the calling thread.
pub(crate) fn play<O: Organizer>(
    mut idle: Vec<O::Table>,
    setup: &Terms,
    openings: &Openings,
    organizer: &mut O,
) -> Result<()> {
    let (tables, mut result) = (idle.len(), Ok(()));
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        loop {
            while result.is_ok()
                && let Some(number) = idle.last_mut().and_then(|table| organizer.assign(table))
                && let Some(mut table) = idle.pop()
            {
                let sender = sender.clone();
                scope.spawn(move || {
                    let play = || play_pair(O::contestants(&mut table), number, &openings.get(number), setup);
                    let played = panic::catch_unwind(AssertUnwindSafe(play));
                    // Nobody listens any more if the organizer has panicked.
                    let _ = sender.send((table, played));
                });
            }
            if idle.len() == tables {
                return result;
            }
            let (table, played) = finished.recv().expect("a sender is held here");
            idle.push(table);
            let played = played.unwrap_or_else(|cause| panic::resume_unwind(cause));
            result = result.and(played.and_then(|pair| organizer.collect(pair)));
        }
    })
}

fn play_pair(
    [a, b]: [&mut dyn Contestant; 2],
    number: usize,
    opening: &Position,
    setup: &Terms,
) -> Result<Pair> {
    let mut game = |black: Seat| -> Result<SavedGame> {
        let limits = black.first([setup.a.limit, setup.b.limit]);
        let game = play_game(black.first([&mut *a, &mut *b]), limits, opening, setup.conditions)?;
        Ok(SavedGame::new(game, black))
    };
    Ok(Pair { number, games: [game(Seat::A)?, game(Seat::B)?] })
}
