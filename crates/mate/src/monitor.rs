//! Counting nodes, keeping to the limits and reporting progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use yomisuji_platform::Instant;

use crate::limits::Limits;
use crate::solution::{Answer, Mate, Progress, Reason, Solution};

/// The clock and the stop flag are read once in this many nodes: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Monitor<'a> {
    limits: &'a Limits,
    stop: &'a AtomicBool,
    report: &'a mut dyn FnMut(&Progress),
    start: Instant,
    next_report: Duration,
    /// The node count at which the current phase must end.
    last_node: u64,
    progress: Progress,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(
        limits: &'a Limits,
        stop: &'a AtomicBool,
        report: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        Monitor {
            limits,
            stop,
            report,
            start: Instant::now(),
            next_report: REPORT_INTERVAL,
            last_node: limits.nodes,
            progress: Progress { nodes: 0, elapsed: Duration::ZERO, hashfull: 0, mate: None },
        }
    }

    #[inline(always)]
    pub(crate) fn nodes(&self) -> u64 {
        self.progress.nodes
    }

    /// Gives the next phase this many nodes, or what is left of the whole allowance if that is less.
    pub(crate) fn allow(&mut self, nodes: u64) {
        self.last_node = self.nodes().saturating_add(nodes).min(self.limits.nodes);
    }

    /// Counts a node, unless a limit forbids it.
    #[inline(always)]
    pub(crate) fn count(&mut self, hashfull: impl FnOnce() -> u32) -> Result<(), Reason> {
        if self.nodes() >= self.last_node {
            return Err(Reason::Nodes);
        }
        self.progress.nodes += 1;
        if self.nodes().is_multiple_of(POLL_INTERVAL) {
            self.progress.hashfull = hashfull();
            self.poll()?;
        }
        Ok(())
    }

    /// Looks at the stop flag and the clock, and reports if it is time to.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Reason> {
        let elapsed = self.start.elapsed();
        if self.stop.load(Ordering::Relaxed) {
            return Err(Reason::Stopped);
        }
        if elapsed >= self.limits.time {
            return Err(Reason::Time);
        }
        if elapsed >= self.next_report {
            self.report();
        }
        Ok(())
    }

    fn report(&mut self) {
        self.progress.elapsed = self.start.elapsed();
        self.next_report = self.progress.elapsed + REPORT_INTERVAL;
        (self.report)(&self.progress);
    }

    /// Keeps a mate as the answer, should the search be cut short.
    pub(crate) fn found(&mut self, mate: Mate) {
        if self.progress.mate.replace(mate).is_none() {
            self.report();
        }
    }

    /// The last mate found; failing that, what the way the search ended says.
    pub(crate) fn finish(self, ending: Result<(), Reason>) -> Solution {
        let answer = match (self.progress.mate, ending) {
            (Some(mate), _) => Answer::Mate(mate),
            (None, Ok(())) => Answer::NoMate,
            (None, Err(reason)) => Answer::Unknown(reason),
        };
        Solution { answer, nodes: self.progress.nodes, elapsed: self.start.elapsed() }
    }
}
