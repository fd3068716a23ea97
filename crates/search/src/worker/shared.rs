//! What the threads of one search share, and when they stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use yomisuji_board::Cpu;
use yomisuji_eval::Evaluator;

use super::Worker;
use crate::correction::CorrectionHistory;
use crate::params::Params;
use crate::time::TimeLimits;
use crate::transposition::TranspositionTable;
use crate::{Control, Limits};

/// The number of nodes between two checks of the clock, which is about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 128;
/// The first iteration may take this many nodes whatever the limits, so that no move is played unsearched.
const MIN_NODES: u64 = 2048;

pub(crate) struct Shared<'a> {
    pub(super) tt: &'a TranspositionTable,
    pub(super) corrections: &'a CorrectionHistory,
    pub(super) limits: &'a Limits,
    pub(super) params: &'a Params,
    pub(super) cpu: Cpu,
    pub(super) control: &'a Control,
    started: Duration,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(crate) fn new(
        tt: &'a TranspositionTable,
        corrections: &'a CorrectionHistory,
        limits: &'a Limits,
        control: &'a Control,
        params: &'a Params,
        cpu: Cpu,
    ) -> Self {
        let (nodes, finished) = (AtomicU64::new(0), AtomicBool::new(false));
        Shared { tt, corrections, limits, params, cpu, control, started: control.now(), nodes, finished }
    }

    /// Returns a guard that stops the helper threads when it is dropped.
    pub(crate) fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'a>(&'a AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Finish(&self.finished)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.control.now().saturating_sub(self.started)
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// Adds this thread's new nodes to the shared count, and returns that. It lacks the other threads' latest nodes.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// The time limits and the moment that they count from, or `None` until the player's clock runs.
    pub(super) fn time_limits(&self) -> Option<(TimeLimits, Duration)> {
        let own = self.shared.limits.time.map(|time| (time, self.shared.started));
        let (time, since) = own.or_else(|| self.shared.control.running_clock())?;
        Some((
            time.time_limits(
                self.position.move_number().saturating_sub(self.ply.count() as u32),
                &self.params,
            ),
            since,
        ))
    }

    /// Sets `stopped` if a limit is reached. Every thread checks, since with more threads than cores the main one may
    /// not be running.
    #[cold]
    pub(super) fn poll(&mut self) {
        let (shared, nodes) = (self.shared, self.total_nodes());
        let nodes_left = shared.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        self.next_poll = self.nodes + POLL_INTERVAL.min(nodes_left);
        if self.is_main() && (!self.has_line || self.root_depth == 1 && self.nodes < MIN_NODES) {
            return;
        }
        let late =
            |(time_limits, since): (TimeLimits, Duration)| shared.control.now() >= since + time_limits.hard;
        self.stopped |= nodes_left == 0
            || shared.finished.load(Relaxed)
            || shared.control.is_stopped()
            || self.time_limits().is_some_and(late);
    }
}
