//! What a study has found.

use super::attempt::{Attempt, Refutation};
use super::composed::ComposedMate;
use super::flaw::Audit;
use crate::solution::Solution;

/// How the author's solution stands to the solver's, both as composers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// They have the same moves.
    Same,
    /// It mates in as many plies, by other moves.
    AsLong,
    /// It mates in fewer. If the solver's length is proved, its defence is not the longest.
    Shorter,
    /// It mates in more.
    Longer,
    /// Its moves keep the mate, but stop before it.
    Unfinished,
    /// It lets the king escape, or has a move that is no check.
    Wrong,
    /// A limit came first.
    Unknown,
}

/// Another defence than the solution's, and how it is mated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "変化")]
pub struct Variation {
    pub(super) ply: usize,
    pub(super) line: ComposedMate,
}

impl Variation {
    /// How many moves of the solution come before it.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The defence, and the mate after it.
    pub fn line(&self) -> &ComposedMate {
        &self.line
    }
}

/// The result of [`Solver::study`](crate::Solver::study).
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) solution: Solution,
    pub(super) composed: Option<ComposedMate>,
    pub(super) refutations: Vec<Refutation>,
    pub(super) authors: Option<(Comparison, Attempt)>,
    pub(super) attempt: Option<Attempt>,
    pub(super) variations: Vec<Variation>,
    pub(super) audit: Option<Audit>,
}

impl Report {
    /// The answer, with every move counted. Its nodes and time are those of the whole study.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The solution as composers count. There is one whenever there is a mate.
    pub fn composed(&self) -> Option<&ComposedMate> {
        self.composed.as_ref()
    }

    /// If the attacker starts and has no mate, the answer to each first check. It stops short at a limit.
    pub fn refutations(&self) -> &[Refutation] {
        &self.refutations
    }

    /// If the problem came with a solution, how that compares with ours and what comes of its moves.
    pub fn authors_solution(&self) -> Option<(Comparison, &Attempt)> {
        self.authors.as_ref().map(|(comparison, attempt)| (*comparison, attempt))
    }

    /// What comes of the moves of [`Study::attempt`](crate::Study::attempt).
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// The other defences along [`composed`](Self::composed), but for futile ones, if the study asked for them.
    /// It stops short at a limit.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// The flaws, if the study asked for them and there is a solution to check.
    pub fn audit(&self) -> Option<&Audit> {
        self.audit.as_ref()
    }
}
