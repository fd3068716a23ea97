//! A match between two entrants.

use std::path::Path;

use serde::de::IgnoredAny;

use crate::contestant::Contestant;
use crate::entrant::Entrant;
use crate::error::Result;
use crate::report::MatchReport;
use crate::run::journal::{self, Format, Journal};
use crate::run::record::{Pair, Terms};
use crate::run::tables::{self, Organizer};
use crate::run::{RunSettings, Standings, unplayed};
use crate::stats::Sprt;

const FORMAT: Format = Format { name: "match", version: 1 };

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
    let saved = run.record.as_deref().and_then(|path| journal::read::<Terms, IgnoredAny>(path, FORMAT).ok());
    // An older record has no checksum of generated openings, and is then checked by the games that it holds.
    if run.openings.count().is_none() && saved.is_some_and(|(saved, _)| saved.openings_crc32.is_none()) {
        setup.openings_crc32 = None;
    }
    // The engines start first, so that a mistake in an option leaves no record behind.
    let tables = tables::seat(run.tables(), |seat| entrants[seat as usize].start(run.conditions))?;
    let (journal, played): (_, Vec<Pair>) = Journal::open(run.record.as_deref(), FORMAT, &setup)?;
    run.check_openings(&played)?;

    let mut organizer = Match {
        todo: unplayed(run.pairs(), played.iter().map(|pair| pair.number)),
        summary: MatchReport::new(&setup, *sprt, &played),
        journal,
        progress: &mut progress,
    };
    organizer.report(None);
    tables::play(tables, &setup, &run.openings, &mut organizer)?;
    Ok(organizer.summary)
}

/// The result so far of the match in a record, which may still be growing.
///
/// # Errors
/// If the file cannot be read, is damaged, or is no record of a match.
pub fn read_match(record: &Path, sprt: Option<Sprt>) -> Result<MatchReport> {
    let (setup, pairs): (Terms, Vec<Pair>) = journal::read(record, FORMAT)?;
    Ok(MatchReport::new(&setup, sprt, &pairs))
}

struct Match<'a> {
    todo: Box<dyn Iterator<Item = usize>>,
    summary: MatchReport,
    journal: Journal,
    progress: &'a mut dyn FnMut(&Standings),
}

impl Match<'_> {
    fn report(&mut self, latest: Option<&Pair>) {
        let pairs = self.summary.pentanomial().pairs() as usize;
        (self.progress)(&Standings { pairs, status: self.summary.headline(), latest });
    }
}

impl Organizer for Match<'_> {
    type Table = [Box<dyn Contestant>; 2];

    fn contestants([a, b]: &mut Self::Table) -> [&mut dyn Contestant; 2] {
        [&mut **a, &mut **b]
    }

    fn assign(&mut self, _: &mut Self::Table) -> Option<usize> {
        self.todo.next().filter(|_| self.summary.accepted().is_none())
    }

    fn collect(&mut self, pair: Pair) -> Result<()> {
        self.journal.append(&pair)?;
        self.summary.add(&pair);
        self.report(Some(&pair));
        Ok(())
    }
}
