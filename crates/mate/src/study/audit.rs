//! The check of a problem (検討): every other move along its solution, and every piece.
//!
//! Questions are asked in rounds of growing effort, so that a hard one does not starve the rest.

use yomisuji_board::{Hand, Move, PieceKind, Square};

use super::branch::Branch;
use super::flaw::{Audit, Flaw, FlawKind};
use crate::dfpn::Search;
use crate::setup;
use crate::solution::Unsolved;

/// The nodes that each question gets in the first round, and how many times more in each later one.
const FIRST_EFFORT: u64 = 2_000;
const EFFORT_GROWTH: u64 = 4;
/// The effort after which the length of another mate is left open. It is then taken to be longer.
const LENGTH_EFFORT: u64 = 500_000;

/// A branch with its kind of flaw. The kind is `None` if the branch is not settled, and so may be a flaw.
type Suspect = (Branch, Option<FlawKind>);

impl Search<'_> {
    /// Checks a solution that ends in mate. Each line that it reports gets `shortening` nodes.
    pub(super) fn audit(&mut self, solution: &[Move], shortening: u64) -> Audit {
        let branches = self.branches(solution);
        let kinds = self.ask_all(&branches, |search, branch, effort| {
            search.within(effort, |search| search.flaw(solution, branch))
        });
        let suspects: Vec<Suspect> = (branches.into_iter().zip(kinds))
            .filter(|(_, flaw)| *flaw != Some(None))
            .map(|(branch, flaw)| (branch, flaw.flatten()))
            .collect();

        let mut flaws = self.branch_flaws(solution, &suspects, shortening);
        let piece = |kind, proved| Flaw { kind, proved, branch: None, line: None };
        if !self.leftover(solution).is_empty() {
            flaws.push(piece(FlawKind::Leftover, true));
        }
        let is_king =
            |square| self.position.piece_at(square).is_some_and(|piece| piece.kind() == PieceKind::King);
        let squares: Vec<Square> = self.position.occupied().filter(|&square| !is_king(square)).collect();
        let answers = self.ask_all(&squares, |search, square, effort| {
            search.is_removable(solution, &suspects, square, effort)
        });
        for (square, answer) in
            squares.into_iter().zip(answers).filter(|(_, answer)| *answer != Some(Some(false)))
        {
            flaws.push(piece(FlawKind::Removable(square), answer == Some(Some(true))));
        }
        Audit { solution: solution.to_vec(), flaws }
    }

    /// Asks each question until it has an answer, for half of what the limits have left.
    fn ask_all<Q: Copy, A>(
        &mut self,
        questions: &[Q],
        mut ask: impl FnMut(&mut Self, Q, u64) -> Result<Option<A>, Unsolved>,
    ) -> Vec<Option<A>> {
        let mut answers: Vec<Option<A>> = questions.iter().map(|_| None).collect();
        let (mut open, mut effort) = ((0..questions.len()).collect::<Vec<_>>(), FIRST_EFFORT);
        // Whatever ends the rounds leaves the open questions without answers, which is how they are reported.
        let _ = self.in_half(|search| {
            while !open.is_empty() {
                for index in std::mem::take(&mut open) {
                    match ask(search, questions[index], effort) {
                        Ok(None) => open.push(index),
                        Ok(answer) => answers[index] = answer,
                        Err(Unsolved::TooLong | Unsolved::Collision) => {}
                        Err(reason) => return Err(reason),
                    }
                }
                effort = effort.saturating_mul(EFFORT_GROWTH);
            }
            Ok(())
        });
        answers
    }

    fn branch_flaws(&mut self, solution: &[Move], suspects: &[Suspect], shortening: u64) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        for &(Branch { ply, mv, is_check }, kind) in suspects {
            let line = kind.filter(|&kind| kind != FlawKind::Escape).and_then(|_| {
                let compose = |search: &mut Self| search.compose_after(mv, shortening);
                self.in_half(|search| search.after(&solution[..ply], compose)).ok()??
            });
            let feared = if is_check { FlawKind::Cook } else { FlawKind::LongerVariation };
            let (kind, proved) = (kind.unwrap_or(feared), kind.is_some());
            flaws.push(Flaw { kind, proved, branch: Some((ply, mv)), line });
        }
        let cooks = flaws.iter_mut().zip(suspects).filter(|(_, (_, kind))| *kind == Some(FlawKind::Cook));
        let (cooks, mates): (Vec<_>, Vec<Branch>) = cooks.map(|(flaw, (branch, _))| (flaw, branch)).unzip();
        for (flaw, kind) in cooks.into_iter().zip(self.sort_mates(solution, &mates)) {
            (flaw.kind, flaw.proved) = (kind.unwrap_or(FlawKind::Cook), kind.is_some());
        }
        flaws
    }

    /// Tells apart the kinds of the other checks that mate.
    fn sort_mates(&mut self, solution: &[Move], mates: &[Branch]) -> Vec<Option<FlawKind>> {
        let mut flaws = self.ask_all(mates, |search, branch, effort| {
            let flaw = search.within(effort, |search| search.mate_flaw(solution, branch))?;
            Ok(flaw.or((effort >= LENGTH_EFFORT).then_some(FlawKind::Detour)))
        });
        let may_rejoin =
            |&index: &usize| matches!(flaws[index], None | Some(FlawKind::Detour | FlawKind::Transposition));
        let indices: Vec<usize> = (0..mates.len()).filter(may_rejoin).collect();
        if indices.is_empty() {
            return flaws;
        }
        let mut keys = self.keys.clone();
        (0..solution.len()).for_each(|ply| self.after(&solution[..ply], |search| keys.bar(&search.position)));
        let keys = self.rekey(keys);
        let answers = self.ask_all(&indices, |search, index, effort| {
            let Branch { ply, mv, .. } = mates[index];
            search.within(effort, |search| search.after(&solution[..ply], |search| search.mates_after(mv)))
        });
        self.rekey(keys);
        for (index, mates_apart) in indices.into_iter().zip(answers) {
            flaws[index] = mates_apart
                .map(|apart| if apart { FlawKind::Cook } else { flaws[index].unwrap_or(FlawKind::Detour) });
        }
        flaws
    }

    /// Whether nothing changes without a piece. It is `Some(None)` if more effort cannot tell, because the
    /// problem's own branches are not all settled.
    fn is_removable(
        &mut self,
        solution: &[Move],
        suspects: &[Suspect],
        square: Square,
        effort: u64,
    ) -> Result<Option<Option<bool>>, Unsolved> {
        const MATTERS: Result<Option<Option<bool>>, Unsolved> = Ok(Some(Some(false)));
        let Some(position) = setup::without(&self.position, square, !self.keys.attacker()) else {
            return MATTERS;
        };
        let leftover = self.leftover(solution);
        self.at(position, |search| {
            match search.within(effort, |search| search.ends_in_mate(solution))? {
                None => return Ok(None),
                Some(holds) if !holds || search.leftover(solution) != leftover => return MATTERS,
                Some(_) => {}
            }
            let (branches, mut all_answered) = (search.branches(solution), true);
            if suspects.iter().any(|(branch, flaw)| flaw.is_some() && !branches.contains(branch)) {
                return MATTERS;
            }
            for branch in branches {
                let before = match suspects.iter().find(|(suspect, _)| *suspect == branch) {
                    Some((_, None)) => continue,
                    suspect => suspect.and_then(|&(_, flaw)| flaw),
                };
                match search.within(effort, |search| search.flaw(solution, branch))? {
                    Some(flaw) if flaw != before => return MATTERS,
                    answer => all_answered &= answer.is_some(),
                }
            }
            Ok(all_answered.then(|| suspects.iter().all(|(_, flaw)| flaw.is_some()).then_some(true)))
        })
    }

    pub(super) fn leftover(&mut self, line: &[Move]) -> Hand {
        self.after(line, |search| search.position.hand(search.keys.attacker()))
    }
}
