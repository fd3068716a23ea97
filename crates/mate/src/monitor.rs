//! Counting nodes, keeping to the limits and reporting progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use yomisuji_platform::Instant;

use crate::limits::Limits;
use crate::solution::{Mate, SolverStatus, Unsolved};

/// The clock and the stop flag are read once in this many nodes: well under a millisecond.
pub(crate) const POLL_INTERVAL: u64 = 512;
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// When a part of the work must end: a node count, and a time since the start.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    nodes: u64,
    time: Duration,
}

pub(crate) struct Monitor<'a> {
    time_limit: Duration,
    stop: &'a AtomicBool,
    report: &'a mut dyn FnMut(&SolverStatus),
    start: Instant,
    next_report: Duration,
    /// The deadline of the current part of the work, which is no later than those of the parts around it.
    pub(crate) deadline: Deadline,
    /// Why all work has ended. The table may have been left half rebuilt, so no work starts again.
    halted: Option<Unsolved>,
    progress: SolverStatus,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(
        limits: &Limits,
        stop: &'a AtomicBool,
        report: &'a mut dyn FnMut(&SolverStatus),
    ) -> Self {
        Monitor {
            time_limit: limits.time,
            stop,
            report,
            start: Instant::now(),
            next_report: REPORT_INTERVAL,
            deadline: Deadline { nodes: limits.nodes, time: limits.time },
            halted: None,
            progress: SolverStatus { nodes: 0, elapsed: Duration::ZERO, hashfull: 0, mate: None },
        }
    }

    #[inline(always)]
    pub(crate) fn nodes(&self) -> u64 {
        self.progress.nodes
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The deadline of a part that may take this many nodes.
    pub(crate) fn after(&self, nodes: u64) -> Deadline {
        Deadline { nodes: self.nodes().saturating_add(nodes).min(self.deadline.nodes), ..self.deadline }
    }

    /// The deadline of a part that may take half of what is left.
    pub(crate) fn halfway(&self) -> Deadline {
        let Deadline { nodes, time } = self.deadline;
        Deadline {
            nodes: nodes - nodes.saturating_sub(self.nodes()) / 2,
            time: time - time.saturating_sub(self.elapsed()) / 2,
        }
    }

    /// Fails if the current part may search no more.
    pub(crate) fn may_go_on(&mut self) -> Result<(), Unsolved> {
        self.poll()?;
        if self.nodes() >= self.deadline.nodes {
            Err(Unsolved::Nodes)
        } else if self.progress.elapsed >= self.deadline.time {
            Err(Unsolved::Time)
        } else {
            Ok(())
        }
    }

    /// Fails if all work has ended.
    pub(crate) fn not_halted(&self) -> Result<(), Unsolved> {
        self.halted.map_or(Ok(()), Err)
    }

    /// Counts a node, unless a limit forbids it.
    #[inline(always)]
    pub(crate) fn count(&mut self, hashfull: impl FnOnce() -> u32) -> Result<(), Unsolved> {
        if self.nodes() >= self.deadline.nodes {
            return Err(Unsolved::Nodes);
        }
        if (self.nodes() + 1).is_multiple_of(POLL_INTERVAL) {
            self.progress.hashfull = hashfull();
            self.may_go_on()?;
        }
        self.progress.nodes += 1;
        Ok(())
    }

    /// Counts the nodes of other threads, as far as the limit.
    pub(crate) fn add(&mut self, nodes: u64) {
        // Whole intervals keep the polls regular.
        let room = self.deadline.nodes.saturating_sub(self.nodes());
        self.progress.nodes += nodes.min(room - room % POLL_INTERVAL);
    }

    /// Looks at the stop flag and the clock, and reports if it is time to. It fails only if all work must end.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Unsolved> {
        self.progress.elapsed = self.elapsed();
        if self.stop.load(Ordering::Relaxed) {
            self.halted.get_or_insert(Unsolved::Stopped);
        } else if self.progress.elapsed >= self.time_limit {
            self.halted.get_or_insert(Unsolved::Time);
        }
        self.not_halted()?;
        if self.progress.elapsed >= self.next_report {
            self.report();
        }
        Ok(())
    }

    fn report(&mut self) {
        self.progress.elapsed = self.elapsed();
        self.next_report = self.progress.elapsed + REPORT_INTERVAL;
        (self.report)(&self.progress);
    }

    /// Keeps a mate as the answer, should the search be cut short.
    pub(crate) fn found(&mut self, mate: Mate) {
        if self.progress.mate.replace(mate).is_none() {
            self.report();
        }
    }

    /// The last mate found.
    pub(crate) fn mate(&self) -> Option<&Mate> {
        self.progress.mate.as_ref()
    }
}
