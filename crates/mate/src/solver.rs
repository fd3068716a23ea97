//! The solver: a first proof, then the search for the shortest.

use std::fmt;
use std::sync::atomic::AtomicBool;

use yomisuji_board::Position;

use crate::dfpn::Search;
use crate::error::{MAX_MEGABYTES, MemoryError};
use crate::limits::Limits;
use crate::monitor::Monitor;
use crate::solution::{Progress, Reason, Solution};
use crate::tt::TranspositionTable;
use crate::value::{NEVER, Plies, Solved};

/// A mate solver with its table. It uses the calling thread, and can solve one problem after another.
#[doc(alias = "dfpn", alias = "df-pn", alias = "tsume")]
pub struct Solver {
    tt: TranspositionTable,
}

impl Solver {
    /// The longest mate that it looks for. The longest known problem has 1,525 plies.
    pub const MAX_PLIES: usize = 9_999;
    /// The largest table.
    pub const MAX_MEGABYTES: usize = MAX_MEGABYTES;

    /// A solver whose table takes at most this many megabytes. They are reserved now, and touched only as
    /// a search needs them.
    ///
    /// # Errors
    /// If the size is out of range, or the system refuses it.
    pub fn new(megabytes: usize) -> Result<Solver, MemoryError> {
        Ok(Solver { tt: TranspositionTable::new(megabytes)? })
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
    ///     println!("{} nodes", progress.nodes());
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
        mut progress: impl FnMut(&Progress),
    ) -> Solution {
        let mut search = Search::new(position, &mut self.tt, Monitor::new(limits, stop, &mut progress));
        let ending = search.solve(limits.shortening);
        search.monitor.finish(ending)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

/// What is proved of the length of the shortest mate. Both ends are odd.
struct Length {
    least: Plies,
    most: Plies,
}

impl Search<'_> {
    /// Hands each better mate to the monitor. If it ends well without one, there is none.
    fn solve(&mut self, shortening: u64) -> Result<(), Reason> {
        let most = match self.prove(Solver::MAX_PLIES as Plies)?.solved {
            Solved::Proved(proof) => proof.max_plies,
            Solved::Disproved(disproof) if disproof.min_plies == NEVER => return Ok(()),
            Solved::Disproved(_) => return Err(Reason::TooLong),
        };
        let mut length = Length { least: 1, most };
        self.publish(&length)?;

        // Short mates are settled soonest from below. Long ones can only be improved from above.
        let from_below = shortening / 4;
        self.monitor.allow(from_below);
        match self.narrow(&mut length, |length| length.least) {
            Err(Reason::Nodes) => self.monitor.allow(shortening - from_below),
            ending => return ending,
        }
        self.narrow(&mut length, |length| length.most - 2)
    }

    /// Tries the bounds that `next` picks until the length is proved.
    fn narrow(&mut self, length: &mut Length, next: fn(&Length) -> Plies) -> Result<(), Reason> {
        while length.least < length.most {
            let solved = self.prove(next(length))?.solved;
            match solved {
                Solved::Proved(proof) => length.most = proof.max_plies,
                Solved::Disproved(disproof) => length.least = disproof.min_plies | 1,
            }
            if matches!(solved, Solved::Proved(_)) || length.least == length.most {
                self.publish(length)?;
            }
        }
        Ok(())
    }

    fn publish(&mut self, length: &Length) -> Result<(), Reason> {
        let mate = self.line(length.most, length.least == length.most)?;
        self.monitor.found(mate);
        Ok(())
    }
}
