//! The alpha-beta window, and what a score outside it means.

use std::ops::Neg;

use crate::Score;

/// Whether a reported score is the true one, or only a limit on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Bound {
    /// The true score is at least this: the search failed high.
    Lower = 1,
    /// The true score is at most this: the search failed low.
    Upper = 2,
    /// This is the true score.
    #[default]
    Exact = 3,
}

/// The bound as the opponent sees it.
impl Neg for Bound {
    type Output = Bound;

    fn neg(self) -> Bound {
        match self {
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
            Bound::Exact => Bound::Exact,
        }
    }
}

/// Only the scores strictly between `alpha` and `beta` are exact.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    /// The window that holds every score.
    pub const FULL: Window = Window { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that asks whether the value is above `alpha`.
    #[inline(always)]
    pub(crate) fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The null window that asks whether the value reaches `beta`.
    #[inline(always)]
    pub(crate) fn reaching(beta: Score) -> Window {
        Window { alpha: beta - 1, beta }
    }

    #[inline(always)]
    pub(crate) fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }

    #[inline(always)]
    pub(crate) fn width(self) -> i32 {
        self.beta - self.alpha
    }
}

/// The window as the opponent sees it.
impl Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
