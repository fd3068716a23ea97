//! Playing pairs of games side by side. Each table keeps its two contestants from game to game.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::thread;

use super::RunSettings;
use super::record::{Pair, SavedGame, Seat, Terms};
use crate::contestant::Contestant;
use crate::error::{Error, Result};
use crate::openings::Openings;
use crate::referee::play_game;

/// Starts A's and B's contestant for each table of a run.
pub(crate) fn seat<C>(run: &RunSettings, start: impl Fn(Seat) -> Result<C>) -> Result<Vec<[C; 2]>> {
    let start = |seat| start(seat).map_err(|error| Error::Contestant(format!("engine {seat:?}: {error}")));
    (0..run.jobs.min(run.pairs())).map(|_| Ok([start(Seat::A)?, start(Seat::B)?])).collect()
}

/// Keeps the tables busy until there is no more to play, or something fails. Pairs under way are finished.
///
/// Whenever a table is free, `next` gets it on the calling thread, with the pair that it has just finished, and gives
/// the number of its next pair. A thread pool would hand out work ahead of the results that the work depends on.
pub(crate) fn play<T: Send>(
    tables: Vec<T>,
    play_pair: impl Fn(&mut T, usize) -> Result<Pair> + Sync,
    mut next: impl FnMut(&mut T, Option<Pair>) -> Result<Option<usize>>,
) -> Result<()> {
    let (sender, free) = mpsc::channel();
    let (mut open, mut result) = (tables.len(), Ok(()));
    tables.into_iter().for_each(|table| _ = sender.send((table, Ok(None))));
    thread::scope(|scope| {
        while open > 0 {
            let (mut table, played) = free.recv().expect("a sender is held here");
            let played: Option<Result<Pair>> = played.unwrap_or_else(|cause| panic::resume_unwind(cause));
            match played.transpose().and_then(|pair| next(&mut table, pair)) {
                Ok(Some(number)) if result.is_ok() => {
                    let (sender, play_pair) = (&sender, &play_pair);
                    scope.spawn(move || {
                        let played = panic::catch_unwind(AssertUnwindSafe(|| play_pair(&mut table, number)));
                        _ = sender.send((table, played.map(Some)));
                    });
                }
                last => {
                    open -= 1;
                    result = result.and(last.map(drop));
                }
            }
        }
        result
    })
}

/// Plays the opening of this number with both colours.
pub(crate) fn play_pair(
    [a, b]: [&mut dyn Contestant; 2],
    number: usize,
    openings: &Openings,
    setup: &Terms,
) -> Result<Pair> {
    let opening = openings.get(number);
    let mut game = |black: Seat| -> Result<SavedGame> {
        let limits = black.first([setup.a.limit, setup.b.limit]);
        let game = play_game(black.first([&mut *a, &mut *b]), limits, &opening, setup.conditions)?;
        Ok(SavedGame::new(game, black))
    };
    Ok(Pair { number, games: [game(Seat::A)?, game(Seat::B)?] })
}
