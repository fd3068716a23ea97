//! The one way to analyse a position: the search, with the mate solver beside it.
//!
//! The search prunes, and so misses mates that df-pn proves in a few thousand nodes. The solver gets a small
//! share of the effort for two questions: does the side to move mate, and does the search's move let the opponent
//! mate? Its shares are counted in nodes unless a clock runs, so a result by nodes is repeatable.

mod attack;
mod defence;
mod prover;
mod thinking;

use yomisuji_board::{Cpu, Position};
use yomisuji_eval::Evaluation;
use yomisuji_mate::{Solution, Solver};
use yomisuji_search::{Engine, ResourceError};

use crate::request::SolverBudget;
use crate::task::Task;
use crate::{Analysis, Handle, Request};

/// Only as much of this memory is touched as a problem needs.
const SOLVER_MEGABYTES: usize = 16;

/// Finds the best lines of a position, by the search and the mate solver together. USI, `yomisuji analyze`, the
/// review, the site and self-play all use it, each with its own [`Request`].
///
/// It works on the calling thread unless it is given more, and needs up to 1 MB of that thread's stack in an optimised
/// build. It keeps its transposition table from call to call, which speeds up the positions of one game.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_player::{Analyser, Handle, Request};
///
/// let position = Position::from_usi("startpos moves 7g7f 3c3d 5i5h")?;
/// let analysis = Analyser::default().analyse(&position, &Request::default().nodes(10_000), &Handle::new(), |_| {});
/// assert!(analysis.best_move().is_some_and(|mv| position.is_legal(mv)));
/// println!("{} {:?}", analysis.line().value(), analysis.line().moves());
/// # Ok::<(), yomisuji_board::PositionError>(())
/// ```
pub struct Analyser {
    engine: Engine<Evaluation>,
    solver: Solver,
    threads: usize,
}

impl Analyser {
    /// An analyser that judges positions by `evaluation`, with one thread and a table of 16 MB.
    ///
    /// # Panics
    /// If there is not even the memory for that.
    pub fn new(evaluation: Evaluation) -> Analyser {
        let solver = Solver::new(SOLVER_MEGABYTES).expect("memory for the smallest solver");
        Analyser { engine: Engine::new(evaluation), solver, threads: 1 }
    }

    /// Searches on this many threads. With more than one, results differ from run to run.
    ///
    /// # Errors
    /// If the number is not from 1 to 1,024, or the system refuses. The old number is then kept.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        self.engine.set_threads(threads)?;
        self.threads = threads;
        Ok(())
    }

    /// Gives the search a transposition table of this many megabytes.
    ///
    /// # Errors
    /// If the size is 0 or the memory is not there. The old table is then kept.
    #[doc(alias = "Hash", alias = "USI_Hash")]
    pub fn set_table_size(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        self.engine.set_table_size(megabytes)
    }

    /// Replaces the evaluation, and forgets what was learned with the old one.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.engine.set_evaluator(evaluation);
    }

    /// Runs the search's own code on this kernel instead of the best. The results are the same.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.engine.set_cpu(cpu);
    }

    /// The constants of the search, for tuning.
    #[cfg(feature = "tune")]
    pub fn params_mut(&mut self) -> &mut yomisuji_search::Params {
        self.engine.params_mut()
    }

    /// Forgets every earlier search, so that the next result depends on its position and request alone.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    /// Analyses `position` until a limit of `request` is reached or `handle` is stopped.
    ///
    /// `progress` is called on this thread after each depth, and at least once. Its last call has the lines that are
    /// returned. Pass `|_| {}` if only the result matters.
    pub fn analyse(
        &mut self,
        position: &Position,
        request: &Request,
        handle: &Handle,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.think(&Task::begin(position, request, handle), false, &mut progress)
    }

    /// Looks only for a mate by a series of checks (詰み) for the side to move, which needs no king. The
    /// [`answer`](Solution::answer) is a mate, no mate, or unknown. Of `request`, only the time and the nodes count.
    ///
    /// Futile interpositions (無駄合) count, as in a game, so a composer's mate in 1 may come back as a mate in 7. For the
    /// composer's answer, use [`Solver::study`] and [`Report::composed`](yomisuji_mate::Report::composed).
    pub fn solve(&mut self, position: &Position, request: &Request, handle: &Handle) -> Solution {
        let limits = match &request.solver {
            SolverBudget::Own(limits) => limits.clone(),
            _ => yomisuji_mate::Limits::default()
                .nodes(request.nodes.unwrap_or(u64::MAX))
                .time(request.time.as_ref().map_or(std::time::Duration::MAX, |time| time.planned())),
        };
        self.solver.solve(position, &limits, handle.stop_flag(), |_| {})
    }
}

impl Default for Analyser {
    /// An analyser with the built-in network.
    fn default() -> Analyser {
        Analyser::new(Evaluation::default())
    }
}
