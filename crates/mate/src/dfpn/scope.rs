//! Doing a part of the work at another position or under a nearer limit, and coming back.

use std::mem;

use yomisuji_board::{Move, Position};

use super::Search;
use crate::monitor::Deadline;
use crate::solution::Unsolved;

impl Search<'_> {
    /// Does `work` after legal moves.
    pub(crate) fn after<T>(&mut self, moves: &[Move], work: impl FnOnce(&mut Self) -> T) -> T {
        moves.iter().for_each(|&mv| _ = self.position.make(mv));
        let result = work(self);
        moves.iter().for_each(|_| self.position.unmake());
        result
    }

    /// Does `work` at a position with the same pieces, and lets it move on from there.
    pub(crate) fn at<T>(&mut self, position: Position, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = mem::replace(&mut self.position, position);
        let result = work(self);
        self.position = before;
        result
    }

    /// Does `work` until a deadline. It is `None` if that cut it short, and an error only if the work around
    /// it must end too.
    fn until<T>(
        &mut self,
        deadline: Deadline,
        work: impl FnOnce(&mut Self) -> Result<T, Unsolved>,
    ) -> Result<Option<T>, Unsolved> {
        let outer = mem::replace(&mut self.monitor.deadline, deadline);
        let result = work(self);
        self.monitor.deadline = outer;
        match result {
            Ok(result) => Ok(Some(result)),
            Err(Unsolved::Nodes | Unsolved::Time) => self.monitor.may_go_on().map(|()| None),
            Err(reason) => Err(reason),
        }
    }

    /// Does `work` in at most this many nodes, as [`until`](Self::until) does.
    pub(crate) fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Unsolved>,
    ) -> Result<Option<T>, Unsolved> {
        self.until(self.monitor.after(nodes), work)
    }

    /// Does `work` in at most half of what the limits have left, as [`until`](Self::until) does.
    pub(crate) fn in_half<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Unsolved>,
    ) -> Result<Option<T>, Unsolved> {
        self.until(self.monitor.halfway(), work)
    }
}
