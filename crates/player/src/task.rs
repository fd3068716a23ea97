//! All that is given for the analysis of one position, or the choice of one move.

use std::time::Duration;

use yomisuji_board::{Position, Rules};
use yomisuji_search::Limits;

use crate::{Analysis, Handle, Request};

pub(crate) struct Task<'a> {
    pub(crate) position: &'a Position,
    pub(crate) request: &'a Request,
    pub(crate) rules: Rules,
    pub(crate) handle: &'a Handle,
    /// When the task began, by the handle's clock.
    start: Duration,
}

impl<'a> Task<'a> {
    /// Starts the request's clock, if it has one.
    pub(crate) fn begin(position: &'a Position, request: &'a Request, handle: &'a Handle) -> Task<'a> {
        if let Some(time) = &request.time {
            handle.start_clock(*time);
        }
        let rules = request.rules.unwrap_or_else(|| Rules::default().for_game(position));
        Task { position, request, rules, handle, start: handle.now() }
    }

    /// Whether any move will do. Analysis, of all moves or of some, is never answered from memory.
    pub(crate) fn is_free_play(&self) -> bool {
        !self.request.analysis && self.request.searchmoves.is_empty()
    }

    /// What every search of the task starts from.
    pub(crate) fn limits(&self) -> Limits {
        Limits::default().rules(self.rules).draw_value(self.request.draw_value)
    }

    /// The analysis with the time of the whole task, which may have held several searches.
    pub(crate) fn timed(&self, mut analysis: Analysis) -> Analysis {
        analysis.elapsed = self.handle.now() - self.start;
        analysis
    }
}

/// Leaves the handle ready for another task.
impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.handle.release();
    }
}
