//! A match between two entrants.

use std::path::Path;

use serde::de::IgnoredAny;

use crate::entrant::Entrant;
use crate::error::Result;
use crate::report::MatchReport;
use crate::run::journal::{self, Journal};
use crate::run::record::{Pair, Terms};
use crate::run::tables::{self, play_pair};
use crate::run::{RunSettings, Standings, unplayed};
use crate::stats::Sprt;

const KIND: &str = "match";

/// The settings of [`play_match`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MatchSettings {
    /// The number of games, their openings and their record.
    pub run: RunSettings,
    /// A sequential test, which ends the match early once it has decided.
    pub sprt: Option<Sprt>,
}

/// Plays each opening with both colours, and gives the first entrant's result against the second.
///
/// # Errors
/// If a setting is out of range, an entrant cannot be started, or the record is of another match, is
/// damaged, or is being written by another run.
pub fn play_match(
    entrants: [&Entrant; 2],
    settings: &MatchSettings,
    mut progress: impl FnMut(&Standings),
) -> Result<MatchReport> {
    let MatchSettings { run, sprt } = settings;
    let mut setup = run.setup(entrants.map(|entrant| entrant.profile.clone()))?;
    let saved = run.record.as_deref().and_then(|path| journal::read::<Terms, IgnoredAny>(path, KIND).ok());
    // An older record has no checksum of generated openings, and is then checked by the games that it holds.
    if run.openings.count.is_none() && saved.is_some_and(|(saved, _)| saved.openings_crc32.is_none()) {
        setup.openings_crc32 = None;
    }
    // The engines start first, so that a mistake in an option leaves no record behind.
    let tables = tables::seat(run, |seat| entrants[seat as usize].start(run.conditions))?;
    let (mut journal, played): (_, Vec<Pair>) = Journal::open(run.record.as_deref(), KIND, &setup)?;
    run.check_openings(&played)?;

    let mut todo = unplayed(run.pairs(), played.iter().map(|pair| pair.number).collect());
    let mut summary = MatchReport::new(&setup, *sprt, &played);
    let mut report = |summary: &MatchReport, latest: Option<&Pair>| {
        progress(&Standings {
            pairs: summary.pentanomial().pairs() as usize,
            status: summary.headline(),
            latest,
        });
    };
    report(&summary, None);
    tables::play(
        tables,
        |[a, b], number| play_pair([&mut **a, &mut **b], number, &run.openings, &setup),
        |_, finished| {
            if let Some(pair) = finished {
                journal.append(&pair)?;
                summary.add(&pair);
                report(&summary, Some(&pair));
            }
            Ok(todo.next().filter(|_| summary.accepted().is_none()))
        },
    )?;
    Ok(summary)
}

/// The result so far of the match in a record, which may still be growing.
///
/// # Errors
/// If the file cannot be read, is damaged, or is no record of a match.
pub fn read_match(record: &Path, sprt: Option<Sprt>) -> Result<MatchReport> {
    let (setup, pairs): (Terms, Vec<Pair>) = journal::read(record, KIND)?;
    Ok(MatchReport::new(&setup, sprt, &pairs))
}
