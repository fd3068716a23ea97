//! The moves that leave a solution, and which of them are flaws.

use yomisuji_board::{Move, Position, between};

use super::compose::Lookahead;
use super::defence::checks;
use super::flaw::FlawKind;
use crate::dfpn::Search;
use crate::solution::Unsolved;
use crate::value::{MAX_PLIES, Plies};

/// The longest variation whose spare pieces are looked for, which bounds the recursion.
const SPARE_PLIES: Plies = 200;

/// Another move than the solution's, after `ply` of its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Branch {
    pub(super) ply: usize,
    pub(super) mv: Move,
    pub(super) is_check: bool,
}

impl Branch {
    /// How many plies the solution takes from here.
    pub(super) fn plies_left(self, solution: &[Move]) -> Plies {
        (solution.len() - self.ply).min(MAX_PLIES.into()) as Plies
    }
}

impl Search<'_> {
    /// Whether a line is legal, checks all the way, and leaves the defender only futile interpositions.
    pub(super) fn ends_in_mate(&mut self, line: &[Move]) -> Result<bool, Unsolved> {
        self.at(self.position.clone(), |search| {
            for &mv in line {
                if search.position.play(mv).is_err() || !search.is_or_node() && !search.position.in_check() {
                    return Ok(false);
                }
            }
            Ok(!search.is_or_node() && search.prove(0)?.solved.max_plies().is_some())
        })
    }

    /// Every other check and defence along a solution.
    pub(super) fn branches(&self, solution: &[Move]) -> Vec<Branch> {
        let (mut position, mut branches) = (self.position.clone(), Vec::new());
        for (ply, &main) in solution.iter().enumerate() {
            let is_check = self.keys.is_or_node(&position);
            let moves = if is_check { checks(&position) } else { position.legal_moves().to_vec() };
            let others = moves.into_iter().filter(|&mv| mv != main);
            branches.extend(others.map(|mv| Branch { ply, mv, is_check }));
            position.make(main);
        }
        branches
    }

    /// The flaw that a branch is, if any. Every other mate is a [`FlawKind::Cook`] here.
    pub(super) fn flaw(&mut self, solution: &[Move], branch: Branch) -> Result<Option<FlawKind>, Unsolved> {
        self.after(&solution[..branch.ply], |search| {
            if branch.is_check {
                Ok(search.mates_after(branch.mv)?.then_some(FlawKind::Cook))
            } else {
                search.defence_flaw(branch.mv, branch.plies_left(solution))
            }
        })
    }

    fn defence_flaw(&mut self, mv: Move, plies: Plies) -> Result<Option<FlawKind>, Unsolved> {
        if !self.mates_after(mv)? {
            return Ok(Some(FlawKind::Escape));
        }
        let Some(resistance) = self.resistance(mv, plies)? else {
            return Ok(Some(FlawKind::LongerVariation));
        };
        if resistance.plies < plies
            || resistance.gives_back
            || self.resistance(mv, plies - 2)?.is_some()
            || self.is_futile(mv, plies)?
        {
            return Ok(None);
        }
        if plies > SPARE_PLIES {
            return Err(Unsolved::TooLong);
        }
        let ending = self.after(&[mv], |search| Lookahead::new(u64::MAX).ending(search, plies - 1))?;
        Ok((!ending.spare).then_some(FlawKind::EqualVariation))
    }

    /// Which kind of flaw a check that mates is. It is a transposition or a detour only if it also proves to
    /// need the boards of the solution.
    pub(super) fn mate_flaw(&mut self, solution: &[Move], branch: Branch) -> Result<FlawKind, Unsolved> {
        let (main, mv, plies) = (solution[branch.ply], branch.mv, branch.plies_left(solution));
        self.after(&solution[..branch.ply], |search| {
            let is_same_line = is_along_same_line(&search.position, main, mv);
            let mut mates_within =
                |plies| Ok(search.after(&[mv], |search| search.prove(plies))?.solved.max_plies().is_some());
            Ok(if plies > 1 && mates_within(plies - 3)? {
                FlawKind::ShorterMate
            } else if !mv.is_drop() && (mv.from(), mv.to()) == (main.from(), main.to()) {
                FlawKind::Promotion
            } else if plies == 1 && branch.ply > 1 {
                FlawKind::LastMove
            } else if !mates_within(plies - 1)? {
                FlawKind::Detour
            } else if is_same_line {
                FlawKind::Distance
            } else {
                FlawKind::Transposition
            })
        })
    }

    pub(super) fn mates_after(&mut self, mv: Move) -> Result<bool, Unsolved> {
        Ok(self.after(&[mv], Search::prove_any)?.solved.max_plies().is_some())
    }
}

/// Whether two checks put the same piece on one line to the king.
fn is_along_same_line(position: &Position, one: Move, other: Move) -> bool {
    let Some(king) = position.king(!position.side_to_move()) else { return false };
    let (a, b) = (one.to(), other.to());
    (one.from(), one.dropped()) == (other.from(), other.dropped())
        && (between(king, a).contains(b) || between(king, b).contains(a))
}
