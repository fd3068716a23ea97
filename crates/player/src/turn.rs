//! All that is given for the choice of one move.

use std::time::Duration;

use yomisuji_board::Position;

use crate::{Handle, Progress, Request, Settings};

pub(crate) struct Turn<'a> {
    pub(crate) position: &'a Position,
    pub(crate) request: &'a Request,
    pub(crate) settings: &'a Settings,
    pub(crate) handle: &'a Handle,
    /// When it began, by the handle's clock.
    pub(crate) start: Duration,
}

impl Turn<'_> {
    /// Whether any move will do. Analysis, of all moves or of some, is never answered from memory.
    pub(crate) fn is_free_play(&self) -> bool {
        !self.request.analysis && self.request.only.is_empty()
    }

    /// The progress with the time of the whole turn, which may have held several searches.
    pub(crate) fn timed(&self, mut progress: Progress) -> Progress {
        progress.elapsed = self.handle.now() - self.start;
        progress
    }
}
