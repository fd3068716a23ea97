//! Elo and the sequential test.
//!
//! The two games of an opening are not independent: a lopsided opening gives each engine one win. So
//! the unit of both is the pair, whose five possible results make a pentanomial distribution.

use std::iter::Sum;
use std::str::FromStr;
use std::{array, fmt};

use serde::Serialize;

use crate::error::{Error, Result, require};

/// A pair's score for each number of half points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// How many pairs gave A 0, ½, 1, 1½ and 2 points.
///
/// ```
/// let results = yomisuji_arena::Pentanomial([100, 100, 500, 100, 200]);
/// assert_eq!((results.score(), results.elo().round()), (0.55, 35.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[doc(alias = "ptnml", alias = "Elo")]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// The number of pairs played.
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean of a function of a pair's score, with `prior` imagined pairs of each result added.
    fn mean(self, prior: f64, of: impl Fn(f64) -> f64) -> f64 {
        let total: f64 =
            self.0.iter().zip(SCORES).map(|(&count, score)| (count as f64 + prior) * of(score)).sum();
        total / (self.pairs() as f64 + 5.0 * prior)
    }

    /// A's share of the points, from 0 to 1.
    pub fn score(self) -> f64 {
        self.mean(0.0, |score| score)
    }

    /// A's lead in Elo, which is infinite if one side has all the points, and NaN before the first pair.
    pub fn elo(self) -> f64 {
        elo(self.score())
    }

    /// The 95% interval of [`Self::elo`].
    ///
    /// It is Wilson's interval for as many coin tosses as would give the variance of these pairs. In a long
    /// match that is the usual normal interval, and in a short or one-sided one it stays possible.
    pub fn interval(self) -> [f64; 2] {
        // One imagined pair keeps a few equal results from passing for certainty.
        const PRIOR: f64 = 0.2;
        let centre = self.mean(PRIOR, |score| score);
        let variance = self.mean(PRIOR, |score| (score - centre).powi(2));
        let tosses = self.pairs() as f64 * centre * (1.0 - centre) / variance;

        let (score, spread) = (self.score(), Z * Z / tosses);
        // The lower end, in a form that is exactly 0 for a score of 0.
        let lower = |p: f64| p * p / (p + spread / 2.0 + (spread * (p * (1.0 - p) + spread / 4.0)).sqrt());
        [elo(lower(score)), -elo(lower(1.0 - score))]
    }

    /// The log-likelihood of the likeliest distribution with this mean score, less a constant.
    fn log_likelihood(self, mean: f64) -> f64 {
        // A result not yet seen must stay possible.
        const PRIOR: f64 = 1e-3;
        // That distribution is the observed one divided by 1 + λ(score - mean), for the Lagrange
        // multiplier λ at which its mean is right. The error of the mean falls as λ rises.
        let divisor = |lambda: f64, score: f64| 1.0 + lambda * (score - mean);
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..50 {
            let lambda = f64::midpoint(low, high);
            let error = self.mean(PRIOR, |score| (score - mean) / divisor(lambda, score));
            if error > 0.0 { low = lambda } else { high = lambda }
        }
        -(self.pairs() as f64) * self.mean(PRIOR, |score| divisor(f64::midpoint(low, high), score).ln())
    }
}

impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([low, high], percent, games) = (self.interval(), 100.0 * self.score(), 2 * self.pairs());
        write!(f, "{percent:.1}% of {games} games, {:+.0} Elo (95%: {low:+.0} to {high:+.0})", self.elo())
    }
}

/// Adds up the parts of a match that was played in several places.
impl Sum for Pentanomial {
    fn sum<I: Iterator<Item = Pentanomial>>(parts: I) -> Pentanomial {
        parts.fold(Pentanomial::default(), |sum, part| {
            Pentanomial(array::from_fn(|at| sum.0[at] + part.0[at]))
        })
    }
}

/// A generalised sequential probability ratio test (SPRT) between two leads in logistic Elo.
///
/// As text it is `ELO0,ELO1`, or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting `elo1` when the lead is `elo0`.
    alpha: f64,
    /// The chance of accepting `elo0` when the lead is `elo1`.
    beta: f64,
}

/// What an [`Sprt`] can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// A's lead is at most the lower of the test's two.
    H0,
    /// A's lead is at least the higher of the test's two.
    H1,
}

impl Sprt {
    /// A test between two leads, with its chances of wrongly accepting the higher and the lower.
    ///
    /// # Errors
    /// If the leads are out of order or beyond 1,000 Elo, or a chance is not between 0 and 0.5.
    pub fn new([elo0, elo1]: [f64; 2], [alpha, beta]: [f64; 2]) -> Result<Sprt> {
        require(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0, "expected -1000 <= ELO0 < ELO1 <= 1000")?;
        let are_chances = [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        require(are_chances, "ALPHA and BETA lie between 0 and 0.5")?;
        Ok(Sprt { elo0, elo1, alpha, beta })
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(self, results: Pentanomial) -> f64 {
        results.log_likelihood(expected_score(self.elo1)) - results.log_likelihood(expected_score(self.elo0))
    }

    /// The log-likelihood ratios at which the test stops.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The hypothesis that these results accept, if any yet.
    pub fn accepted(self, results: Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(results), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        match numbers.map_err(Error::setting)?[..] {
            [elo0, elo1] => Sprt::new([elo0, elo1], [0.05; 2]),
            [elo0, elo1, alpha, beta] => Sprt::new([elo0, elo1], [alpha, beta]),
            _ => Err(Error::setting("expected two or four numbers")),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn play_pair(results: &mut Pentanomial, lead: f64, random: &mut StdRng) {
        results.0[(0..2).filter(|_| random.random_bool(expected_score(lead))).count() * 2] += 1;
    }

    #[test]
    fn a_long_match_has_the_normal_interval() {
        // The mean is 0.55 and the variance 0.085, so the interval is 0.55 ± 0.01807.
        let results = Pentanomial([100, 100, 500, 100, 200]);
        assert!((results.elo() - 34.86).abs() < 0.01);
        let [low, high] = results.interval();
        assert!((low - elo(0.53193)).abs() < 0.1 && (high - elo(0.56807)).abs() < 0.1, "{low} {high}");
    }

    #[test]
    fn equal_results_leave_doubt() {
        let [low, high] = Pentanomial([0, 0, 0, 0, 5]).interval();
        assert!(low.is_finite() && high == f64::INFINITY, "{low} {high}");
        let [low, high] = Pentanomial([0, 0, 5, 0, 0]).interval();
        assert!(low < -50.0 && high == -low, "{low} {high}");
    }

    #[test]
    fn the_interval_holds_the_true_lead_19_times_in_20() {
        let mut random = StdRng::seed_from_u64(1);
        let hits = (0..2000).filter(|_| {
            let mut results = Pentanomial::default();
            (0..50).for_each(|_| play_pair(&mut results, 100.0, &mut random));
            let [low, high] = results.interval();
            (low..high).contains(&100.0)
        });
        assert!((1860..1940).contains(&hits.count()));
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_says() {
        let (sprt, mut random) = ("0,100".parse::<Sprt>().unwrap(), StdRng::seed_from_u64(1));
        for (lead, wrong) in [(0.0, Hypothesis::H1), (100.0, Hypothesis::H0)] {
            let errors = (0..400).filter(|_| {
                let mut results = Pentanomial::default();
                while sprt.accepted(results).is_none() {
                    play_pair(&mut results, lead, &mut random);
                }
                sprt.accepted(results) == Some(wrong)
            });
            let errors = errors.count();
            assert!((5..35).contains(&errors), "{errors} in 400");
        }
    }
}
