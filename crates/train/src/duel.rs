//! A node-limited match between two evaluations, within this process.

use std::fmt;

use yomisuji_board::Color;

use crate::error::{Result, require};
use crate::opening::Opening;
use crate::player::{Player, Searcher};
use crate::progress::{Progress, Stage};
use crate::referee::Referee;
use crate::workers::{self, Purpose};

const MAX_PAIRS: u32 = 1_000_000;
/// So many standard errors either way hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

/// The settings of [`duel`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelSettings {
    /// Decides the openings.
    pub seed: u64,
    /// How many openings are played, each with both colours.
    pub pairs: u32,
    /// A search ends with the first iteration that passes this many nodes.
    pub nodes: u64,
    /// How many games are played at once. It does not change them.
    pub threads: usize,
}

impl Default for DuelSettings {
    fn default() -> DuelSettings {
        DuelSettings { seed: 1, pairs: 200, nodes: 1000, threads: workers::all_cores() }
    }
}

impl DuelSettings {
    pub(crate) fn check(&self) -> Result<()> {
        require((1..=MAX_PAIRS).contains(&self.pairs), "the number of pairs must be from 1 to 1,000,000")?;
        require(self.nodes > 0, "the number of nodes must be at least 1")?;
        workers::check_threads(self.threads)
    }
}

/// The result of a match, for the challenger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DuelReport {
    /// How many pairs brought 0 to 4 half points.
    pairs: [u32; 5],
}

impl DuelReport {
    /// The games played.
    pub fn games(&self) -> u32 {
        2 * self.pairs.iter().sum::<u32>()
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.mean(|score| score)
    }

    /// The difference in Elo: the low end of its 95% interval, the estimate, and the high end.
    pub fn elo(&self) -> [f64; 3] {
        // The two games of an opening are not independent, so the pair is the unit of variance.
        let score = self.score();
        let variance = self.mean(|pair| (pair - score).powi(2));
        let margin = Z_95 * (variance / f64::from(self.games() / 2)).sqrt();
        [score - margin, score, score + margin].map(|score| {
            let score = score.clamp(0.0, 1.0);
            400.0 * (score / (1.0 - score)).log10()
        })
    }

    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 =
            (0..).zip(self.pairs).map(|(halves, n)| of(f64::from(halves) / 4.0) * f64::from(n)).sum();
        sum / f64::from(self.games() / 2)
    }
}

impl fmt::Display for DuelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, elo, high], percent) = (self.elo(), 100.0 * self.score());
        write!(f, "{percent:.1}% of {} games, {elo:+.0} Elo (95%: {low:+.0} to {high:+.0})", self.games())
    }
}

/// Plays a match from random openings.
///
/// # Errors
/// If a setting is out of range.
pub fn duel(
    challenger: &Player,
    holder: &Player,
    settings: &DuelSettings,
    mut progress: impl FnMut(Progress),
) -> Result<DuelReport> {
    settings.check()?;
    let mut tables = (0..settings.threads)
        .map(|_| Ok([challenger.searcher(settings.nodes)?, holder.searcher(settings.nodes)?]))
        .collect::<Result<Vec<_>>>()?;
    let mut report = DuelReport::default();
    workers::share(
        &mut tables,
        &Vec::from_iter(0..settings.pairs),
        |table, number| play_pair(table, settings.seed, number),
        |halves| {
            report.pairs[halves] += 1;
            progress(Progress {
                stage: Stage::Duel,
                done: report.games().into(),
                total: 2 * u64::from(settings.pairs),
            });
            Ok(())
        },
    )?;
    Ok(report)
}

/// The challenger's half points from both sides of one opening.
fn play_pair([challenger, holder]: &mut [Searcher; 2], seed: u64, number: u32) -> usize {
    let mut rng = workers::rng_for(Purpose::Duel, seed, number.into());
    let opening = Opening::Castled.position(&mut rng);
    let referee = Referee { random_moves: 0.0, adjudicates: true };
    let as_black =
        referee.play(opening.clone(), &mut [challenger, holder], &mut rng).result_for(Color::Black);
    let as_white = referee.play(opening, &mut [holder, challenger], &mut rng).result_for(Color::White);
    (2 + as_black + as_white) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_follows_the_spread_of_the_pairs() {
        // Half the pairs score 0.5 and half 1, so the standard error over 100 is 0.025.
        let report = DuelReport { pairs: [0, 0, 50, 0, 50] };
        assert_eq!(report.to_string(), "75.0% of 200 games, +191 Elo (95%: +148 to +240)");
    }

    #[test]
    fn a_player_is_level_with_itself() {
        let settings = DuelSettings { pairs: 2, nodes: 30, ..DuelSettings::default() };
        let report = duel(&Player::handwritten(), &Player::handwritten(), &settings, |_| {}).unwrap();
        assert_eq!(report.pairs, [0, 0, 2, 0, 0]);
    }
}
