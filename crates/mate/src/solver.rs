//! The public entry points of the solver.

use std::fmt;
use std::sync::atomic::AtomicBool;

use yomisuji_board::{Color, Position};

use crate::dfpn::Search;
use crate::error::{MAX_MEGABYTES, MemoryError};
use crate::key::Keys;
use crate::limits::Limits;
use crate::monitor::Monitor;
use crate::problem::Problem;
use crate::solution::{Solution, SolverStatus};
use crate::study::{Report, Study};
use crate::tt::TranspositionTable;
use crate::value::MAX_PLIES;

/// A mate solver with its transposition table. It works on the calling thread, and can solve one problem after another.
#[doc(alias = "dfpn", alias = "df-pn", alias = "tsume")]
pub struct Solver {
    tt: TranspositionTable,
    helpers: Vec<TranspositionTable>,
}

impl Solver {
    /// The length in plies of the longest mate that the solver looks for. The longest known problem has 1,525 plies.
    pub const MAX_PLIES: usize = MAX_PLIES as usize;
    /// The size of the largest table, in megabytes.
    pub const MAX_MEGABYTES: usize = MAX_MEGABYTES;

    /// Makes a solver whose table takes at most this many megabytes. The memory is reserved now, and touched only
    /// as a search needs it.
    ///
    /// # Errors
    /// If the size is out of range, or the system refuses it.
    pub fn new(megabytes: usize) -> Result<Solver, MemoryError> {
        Ok(Solver { tt: TranspositionTable::new(megabytes)?, helpers: Vec::new() })
    }

    /// Makes a solver that puts up to this many threads on a hard problem, including the calling thread. The threads
    /// divide the megabytes among them, and each needs at least one. With several threads, the node count and the
    /// line vary from run to run.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    #[cfg(not(target_family = "wasm"))]
    pub fn with_threads(megabytes: usize, threads: usize) -> Result<Solver, MemoryError> {
        if !(1..=MAX_MEGABYTES).contains(&megabytes) {
            return Err(MemoryError::OutOfRange(megabytes));
        }
        let threads = threads.clamp(1, megabytes);
        let table = || TranspositionTable::new(megabytes / threads);
        Ok(Solver { tt: table()?, helpers: (1..threads).map(|_| table()).collect::<Result<_, _>>()? })
    }

    /// Looks for a mate by the side to move, until it has an answer, a limit is reached or `stop` is set.
    /// Nothing is kept from earlier problems.
    ///
    /// The moves that led to `position` count for repetition: no line enters a position for the fourth time.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// use yomisuji_board::Position;
    /// use yomisuji_mate::{Answer, Limits, Solver};
    ///
    /// let (limits, stop) = (Limits::default(), AtomicBool::new(false));
    /// let solution = Solver::new(1)?.solve(&Position::startpos(), &limits, &stop, |progress| {
    ///     println!("{} nodes", progress.nodes);
    /// });
    /// assert_eq!(solution.answer(), &Answer::NoMate);
    /// # Ok::<(), yomisuji_mate::MemoryError>(())
    /// ```
    #[doc(alias = "go_mate", alias = "mate_search")]
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&SolverStatus),
    ) -> Solution {
        self.start(position, position.side_to_move(), Monitor::new(limits, stop, &mut progress))
            .shortest(false, limits.shortening)
    }

    /// Solves a problem as [`solve`](Self::solve) does, but the defender may move first. In that case the answer is
    /// a mate of an even length, or no mate and the [`escape`](Solution::escape).
    pub fn solve_problem(
        &mut self,
        problem: &Problem,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&SolverStatus),
    ) -> Solution {
        self.start(problem.position(), problem.attacker(), Monitor::new(limits, stop, &mut progress))
            .shortest(problem.may_turn, limits.shortening)
    }

    /// Solves a problem, gives its solution as composers count, and answers the other questions of `study`. The
    /// limits cover all of that work together. A mate's length is counted twice, with and without futile
    /// interpositions, and each count may spend the nodes of [`Limits::shortening`].
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// use yomisuji_board::Position;
    /// use yomisuji_mate::{Limits, Problem, Solver, Study};
    ///
    /// let problem = Problem::new(Position::from_sfen("7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1")?)?;
    /// let (limits, stop) = (Limits::default(), AtomicBool::new(false));
    /// let report = Solver::new(1)?.study(&problem, &Study::default(), &limits, &stop, |_| {});
    /// assert_eq!(report.solution().mate().unwrap().moves().len(), 13);
    /// assert_eq!(report.composed().unwrap().moves().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn study(
        &mut self,
        problem: &Problem,
        study: &Study,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&SolverStatus),
    ) -> Report {
        let monitor = Monitor::new(limits, stop, &mut progress);
        self.start(problem.position(), problem.attacker(), monitor).study(problem, study, limits.shortening)
    }

    fn start<'a>(&'a mut self, position: &Position, attacker: Color, monitor: Monitor<'a>) -> Search<'a> {
        self.tt.clear();
        Search::new(position.clone(), Keys::new(position, attacker), &mut self.tt, &mut self.helpers, monitor)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
