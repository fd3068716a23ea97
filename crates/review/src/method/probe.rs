//! Questions about single positions.

use std::sync::atomic::AtomicBool;

use yomisuji_board::{Move, Outcome, Position, Rules};
use yomisuji_eval::Evaluation;
use yomisuji_mate::{Answer, Solver};
use yomisuji_search::{Bound, Control, Ending, Engine, Limits, Report};

use super::effort::Effort;
use super::job::Defence;
use crate::error::Error;
use crate::variation::Variation;

const SOLVER_MEGABYTES: usize = 16;

/// A search that remembers until it is told to forget, and a mate solver.
pub(super) struct Probe {
    engine: Engine<Evaluation>,
    solver: Solver,
    pub(super) nodes: u64,
}

impl Probe {
    pub(super) fn new(evaluation: Evaluation, table_megabytes: usize) -> Result<Probe, Error> {
        let mut engine = Engine::new(evaluation);
        engine.set_table_size(table_megabytes)?;
        Ok(Probe { engine, solver: Solver::new(SOLVER_MEGABYTES)?, nodes: 0 })
    }

    pub(super) fn forget(&mut self) {
        self.engine.clear();
    }

    /// The last lines that were all exact, of which there is at least one. A bound cannot be compared or replayed.
    pub(super) fn lines(&mut self, position: &Position, limits: &Limits) -> Vec<Variation> {
        let mut exact = None;
        let last = self.engine.search(position, limits, &Control::new(), |report: &Report| {
            if report.lines().iter().all(|line| line.bound() == Bound::Exact) {
                exact = Some(report.clone());
            }
        });
        self.nodes += last.nodes();
        let report = exact.unwrap_or(last);
        report.lines().iter().map(|line| Variation::new(line, position.side_to_move())).collect()
    }

    pub(super) fn search(&mut self, position: &Position, limits: &Limits) -> Variation {
        self.lines(position, limits).swap_remove(0)
    }

    /// A mate by a series of checks for the side to move, if one can be found.
    pub(super) fn mate(&mut self, position: &Position, effort: Effort) -> Option<Variation> {
        let Answer::Mate(mate) = self.solve(position, effort) else { return None };
        Some(Variation::proved(mate.moves(), Some(position.side_to_move()), Ending::Mate))
    }

    /// The mate that the side which has just moved threatens (詰めろ). A check is no such threat.
    pub(super) fn threat(&mut self, position: &Position, effort: Effort) -> Option<Variation> {
        if position.in_check() || position.last_move().is_none() {
            return None;
        }
        let mut passed = position.clone();
        passed.pass();
        self.mate(&passed, effort)
    }

    /// Those of `moves` after which the solver finds no mate.
    pub(super) fn defences(&mut self, position: &Position, moves: &[Move], effort: Effort) -> Vec<Move> {
        let (mut position, limits) = (position.clone(), effort.for_solver().shortening(0));
        let holds = |&mv: &Move| {
            position.make(mv);
            let answer = self.solve_within(&position, &limits);
            position.unmake();
            !matches!(answer, Answer::Mate(_))
        };
        moves.iter().copied().filter(holds).collect()
    }

    /// Whether the last move kept `mate`, which its side had before it.
    pub(super) fn defence(&mut self, position: &Position, mate: &Variation, effort: Effort) -> Defence {
        let mated = |moves: &[Move]| {
            Defence::Mated(Variation::proved(moves, Some(!position.side_to_move()), Ending::Mate))
        };
        if position.last_move().is_some_and(|last| mate.starts_with(last)) {
            return mated(&mate.moves[1..]);
        } else if !position.in_check() && !position.is_checkmate() {
            return Defence::Escapes;
        }
        let mut position = position.clone();
        let mut longest = Some(Vec::new());
        for &reply in position.legal_moves().iter() {
            position.make(reply);
            match (self.solve(&position, effort), &mut longest) {
                (Answer::NoMate, _) => return Defence::Escapes,
                (Answer::Unknown(_), _) => longest = None,
                (Answer::Mate(mate), Some(moves)) if mate.moves().len() >= moves.len() => {
                    *moves = [&[reply], mate.moves()].concat();
                }
                (Answer::Mate(_), _) => {}
            }
            position.unmake();
        }
        longest.as_deref().map_or(Defence::Unknown, mated)
    }

    /// A move with which the side to move is not seen to be mated within `plies`, that move included. The `killer` is
    /// tried first.
    pub(super) fn reply_that_lasts(
        &mut self,
        position: &Position,
        plies: usize,
        killer: Option<Move>,
        limits: &yomisuji_mate::Limits,
    ) -> Option<Move> {
        let (mut position, mut replies) = (position.clone(), position.legal_moves().to_vec());
        replies.sort_by_key(|&reply| Some(reply) != killer);
        replies.into_iter().find(|&reply| {
            position.make(reply);
            let answer = self.solve_within(&position, limits);
            position.unmake();
            !matches!(answer, Answer::Mate(mate) if mate.moves().len() < plies)
        })
    }

    fn solve(&mut self, position: &Position, effort: Effort) -> Answer {
        self.solve_within(position, &effort.for_solver())
    }

    fn solve_within(&mut self, position: &Position, limits: &yomisuji_mate::Limits) -> Answer {
        let solution = self.solver.solve(position, limits, &AtomicBool::new(false), |_| {});
        self.nodes += solution.nodes();
        solution.answer().clone()
    }
}

/// The empty line of a game that the rules have ended.
pub(super) fn finished(position: &Position) -> Option<Variation> {
    let outcome = position.outcome(Rules::default())?;
    let ending = match outcome {
        Outcome::Checkmate(_) => Ending::Mate,
        Outcome::PerpetualCheck(_) => Ending::PerpetualCheck,
        Outcome::Repetition => Ending::Repetition,
        _ => return None,
    };
    Some(Variation::proved(&[], outcome.winner(), ending))
}
