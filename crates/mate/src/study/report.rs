//! What a study has found.

use yomisuji_board::Move;

use super::attempt::{Attempt, Refutation};
use super::composed::ComposedMate;
use super::flaw::Audit;
use crate::problem::Problem;
use crate::solution::Solution;

/// How the author's solution compares with the solver's, when both are counted as composers count. It displays as
/// its name in JSON, such as `as_long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Comparison {
    /// The two solutions have the same moves.
    Same,
    /// The author's solution mates in as many plies, by other moves.
    AsLong,
    /// The author's solution is shorter. If the solver's length is proved, the author's defence is not the longest.
    Shorter,
    /// The author's solution is longer.
    Longer,
    /// The author's moves keep the mate, but stop before it.
    Unfinished,
    /// The author's solution lets the king escape, or has an attacking move that does not give check.
    Wrong,
    /// A limit was reached before the comparison was settled.
    Unknown,
}

/// A defence other than the solution's, and the mate that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "変化")]
pub struct Variation {
    /// How many moves of the solution come before the defence.
    pub ply: usize,
    /// The defence, and the mate after it.
    pub line: ComposedMate,
}

/// The result of [`Solver::study`](crate::Solver::study).
///
/// With the feature `serde` it serializes to the JSON that `yomisuji mate --json` prints and the site shows.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) problem: Problem,
    pub(super) tried: Vec<Move>,
    pub(super) solution: Solution,
    pub(super) composed: Option<ComposedMate>,
    pub(super) refutations: Vec<Refutation>,
    pub(super) authors: Option<(Comparison, Attempt)>,
    pub(super) attempt: Option<Attempt>,
    pub(super) variations: Vec<Variation>,
    pub(super) audit: Option<Audit>,
}

impl Report {
    /// The problem that was studied, with the [attacker](Solution::attacker) that the answer is about.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The answer, with every move counted. Its nodes and time are those of the whole study.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The solution as composers count. There is one whenever there is a mate.
    pub fn composed(&self) -> Option<&ComposedMate> {
        self.composed.as_ref()
    }

    /// The answer to each first check, if the attacker starts and has no mate. A limit may cut the list short.
    pub fn refutations(&self) -> &[Refutation] {
        &self.refutations
    }

    /// How the author's solution compares with the solver's, and what comes of its moves, if the problem has one.
    pub fn authors_solution(&self) -> Option<(Comparison, &Attempt)> {
        self.authors.as_ref().map(|(comparison, attempt)| (*comparison, attempt))
    }

    /// The moves that were given to [`Study::attempt`](crate::Study::attempt).
    pub fn tried(&self) -> &[Move] {
        &self.tried
    }

    /// What comes of the [`tried`](Self::tried) moves, if there are any.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// The other defences along [`composed`](Self::composed), except futile ones, if the study asked for them.
    /// A limit may cut the list short.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// The flaws, if the study asked for them and there is a solution to check.
    pub fn audit(&self) -> Option<&Audit> {
        self.audit.as_ref()
    }
}
