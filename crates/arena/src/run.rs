//! What matches and tunes share: pairs of games at several tables, and the record that they resume from.

pub(crate) mod journal;
pub(crate) mod record;
pub(crate) mod tables;

use std::collections::HashSet;
use std::path::PathBuf;

pub use self::record::Seat;
use self::record::{Pair, Terms};
use crate::conditions::Conditions;
use crate::entrant::Profile;
use crate::error::{Error, Result, require};
use crate::fault::Fault;
use crate::openings::Openings;

/// The settings that a match and a tune share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunSettings {
    /// The number of games, including those already in the record. It must be even, since each opening is played with
    /// both colours.
    pub games: usize,
    /// How many games are played at the same time.
    #[doc(alias = "concurrency")]
    pub jobs: usize,
    /// The positions that the games start from.
    pub openings: Openings,
    /// How the games are refereed.
    pub conditions: Conditions,
    /// Where each finished pair is saved. If the file exists, its run is resumed.
    pub record: Option<PathBuf>,
}

impl Default for RunSettings {
    fn default() -> RunSettings {
        let (openings, conditions) = (Openings::random(1), Conditions::default());
        RunSettings { games: 100, jobs: 1, openings, conditions, record: None }
    }
}

impl RunSettings {
    pub(crate) fn setup(&self, [a, b]: [Profile; 2]) -> Result<Terms> {
        let is_even = self.games > 0 && self.games.is_multiple_of(2);
        require(is_even, "games are played in pairs, so their number must be even and above 0")?;
        require(self.jobs > 0, "the number of jobs must be at least 1")?;
        self.conditions.check()?;
        let (seed, openings_crc32) = (self.openings.seed, self.openings.checksum);
        Ok(Terms { a, b, conditions: self.conditions, seed, openings_crc32 })
    }

    /// Refuses a record whose games began from other openings.
    pub(crate) fn check_openings(&self, played: &[Pair]) -> Result<()> {
        let Some(path) = &self.record else { return Ok(()) };
        for pair in played {
            let opening = self.openings.get(pair.number);
            if !pair.began_with(&opening) {
                let change = format!(
                    "pair {} had other starts, and would now open with `{}`",
                    pair.number,
                    opening.to_usi()
                );
                return Err(Error::file("use the record", path, format!("it is of another run: {change}")));
            }
        }
        Ok(())
    }

    pub(crate) fn pairs(&self) -> usize {
        self.games / 2
    }
}

/// How far a match or a tune has come. It is reported before the first game, and after each pair.
pub struct Standings<'a> {
    pub(crate) pairs: usize,
    pub(crate) status: String,
    pub(crate) latest: Option<&'a Pair>,
}

impl Standings<'_> {
    /// The number of games played, including those of an earlier run that this one resumes.
    pub fn games(&self) -> usize {
        2 * self.pairs
    }

    /// The result so far, in one line.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// The faults of the pair that has just ended, and whose they are.
    pub fn faults(&self) -> impl Iterator<Item = (Seat, &Fault)> {
        let games = self.latest.into_iter().flat_map(|pair| &pair.games);
        let conducts = games.flat_map(|game| Seat::BOTH.into_iter().zip(&game.conduct));
        conducts.flat_map(|(seat, conduct)| conduct.faults.iter().map(move |fault| (seat, fault)))
    }
}

/// The numbers of the pairs that are left, in order. An interrupted run leaves gaps, since pairs that
/// are played side by side finish out of order.
pub(crate) fn unplayed(pairs: usize, played: HashSet<usize>) -> impl Iterator<Item = usize> {
    let left = pairs.saturating_sub(played.len());
    (0..).filter(move |number| !played.contains(number)).take(left)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_resumed_run_fills_the_gaps_first() {
        assert_eq!(super::unplayed(6, [0, 3, 1].into()).collect::<Vec<_>>(), [2, 4, 5]);
        assert_eq!(super::unplayed(2, [0, 3].into()).count(), 0);
    }
}
