//! The mate solver under the rules of a game, and within its clock.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use yomisuji_board::{EnteringKingRule, Position, Rules};
use yomisuji_mate::{Answer, Limits, Mate, Solver};

use crate::Handle;
use crate::task::Task;

/// A mate of unproved length counts only this many plies or more before the move limit.
const ROOM_FOR_ANY_MATE: u32 = 100;

/// What the solver may spend on one question.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) nodes: u64,
    /// While the clock runs, one part in this many of the move's time.
    pub(super) time_share: u32,
}

pub(super) enum Proof {
    /// A mate, and the nodes that its proof took.
    Mate(Mate, u64),
    /// More effort would find no mate either.
    NoMate,
    Unknown,
}

pub(super) struct Prover<'a> {
    solver: &'a mut Solver,
    handle: &'a Handle,
    rules: Rules,
    /// The nodes of all questions so far.
    pub(super) nodes: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(solver: &'a mut Solver, task: &Task<'a>) -> Prover<'a> {
        Prover { solver, handle: task.handle, rules: task.rules, nodes: 0 }
    }

    /// Whether the side to move mates by checks. `shorten` spends what is left of the effort on the length.
    pub(super) fn prove(&mut self, position: &Position, effort: Allowance, shorten: bool) -> Proof {
        let (time, stop) = match self.handle.time_left() {
            Some((time, left)) => ((time.planned() / effort.time_share).min(left), self.handle.stop_flag()),
            None => (Duration::MAX, self.handle.hurry_flag()),
        };
        if time.is_zero() {
            return Proof::Unknown;
        }
        let shortening = if shorten { effort.nodes.min(Limits::DEFAULT_SHORTENING) } else { 0 };
        let limits = Limits::default().nodes(effort.nodes).time(time).shortening(shortening);
        self.solve(position, &limits, stop)
    }

    /// Whether the side to move mates by checks, within limits that the caller chose.
    pub(super) fn prove_within(&mut self, position: &Position, limits: &Limits) -> Proof {
        self.solve(position, limits, self.handle.stop_flag())
    }

    fn solve(&mut self, position: &Position, limits: &Limits, stop: &AtomicBool) -> Proof {
        // The solver does not know that a king on the run can win by a try.
        if self.rules.entering_king == EnteringKingRule::Try || position.outcome(self.rules).is_some() {
            return Proof::NoMate;
        }
        let solution = self.solver.solve(position, limits, stop, |_| {});
        self.nodes += solution.nodes();
        match solution.answer() {
            Answer::Mate(mate) if self.is_in_time(position, mate) => {
                Proof::Mate(mate.clone(), solution.nodes())
            }
            Answer::NoMate => Proof::NoMate,
            _ => Proof::Unknown,
        }
    }

    /// Whether the mate comes before the move limit, whatever the defence.
    fn is_in_time(&self, position: &Position, mate: &Mate) -> bool {
        let plies = mate.moves().len() as u32 + if mate.is_shortest() { 0 } else { ROOM_FOR_ANY_MATE };
        self.rules.max_moves.is_none_or(|limit| position.move_number() + plies - 1 <= limit)
    }
}
