//! What the threads of one search tell each other: the proofs and disproofs that took some work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Search;
use crate::key::Key;
use crate::monitor::POLL_INTERVAL;
use crate::solution::Unsolved;
use crate::tt::EntryData;

/// A result with less work than this (about the logarithm of its nodes) is quicker to find again than to pass on.
const LEAST_SHARED_WORK: u8 = 4;
/// A thread that is not running gets no more than this many results.
const INBOX_CAPACITY: usize = 1 << 14;

type Message = (Key, EntryData, u8);

pub(super) struct Exchange {
    inboxes: Vec<Mutex<Vec<Message>>>,
    /// The helpers' nodes that the first thread has yet to count.
    nodes: AtomicU64,
    /// Whether the search is over.
    pub(super) done: AtomicBool,
}

impl Exchange {
    pub(super) fn new(threads: usize) -> Arc<Exchange> {
        let inboxes = (0..threads).map(|_| Mutex::default()).collect();
        Arc::new(Exchange { inboxes, nodes: AtomicU64::new(0), done: AtomicBool::new(false) })
    }

    fn inbox(&self, thread: usize) -> MutexGuard<'_, Vec<Message>> {
        self.inboxes[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's end of an exchange. Thread 0 keeps the limits.
pub(super) struct Link {
    exchange: Arc<Exchange>,
    thread: usize,
    outbox: Vec<Message>,
}

impl Link {
    pub(super) fn new(exchange: &Arc<Exchange>, thread: usize) -> Link {
        Link { exchange: Arc::clone(exchange), thread, outbox: Vec::new() }
    }

    pub(super) fn offer(&mut self, key: Key, data: EntryData, work: u8) {
        if work >= LEAST_SHARED_WORK && matches!(data, EntryData::Proved(_) | EntryData::Disproved(_)) {
            self.outbox.push((key, data, work));
        }
    }

    /// What a helper adds to the initial numbers of a position, so that each thread takes its own way.
    #[inline(always)]
    pub(super) fn noise(&self, key: &Key) -> (u32, u32) {
        let bits = (key.board.wrapping_mul(self.thread as u64) >> 32) as u32;
        (bits & 1, bits >> 1 & 1)
    }
}

impl Search<'_> {
    /// Sends and receives results, once in [`POLL_INTERVAL`] nodes. It fails when the search is over.
    #[cold]
    pub(super) fn exchange(&mut self) -> Result<(), Unsolved> {
        let Some(Link { exchange, thread, outbox }) = &mut self.link else { return Ok(()) };
        if exchange.done.load(Ordering::Relaxed) {
            return Err(Unsolved::Stopped);
        }
        for other in (0..exchange.inboxes.len()).filter(|other| other != thread) {
            let mut inbox = exchange.inbox(other);
            if inbox.len() < INBOX_CAPACITY {
                inbox.extend_from_slice(outbox);
            }
        }
        outbox.clear();
        if *thread == 0 {
            self.monitor.add(exchange.nodes.swap(0, Ordering::Relaxed));
        } else {
            exchange.nodes.fetch_add(POLL_INTERVAL, Ordering::Relaxed);
        }
        let received = std::mem::take(&mut *exchange.inbox(*thread));
        for (key, data, work) in received {
            if self.tt.is_crowded() {
                self.tt.make_room(&mut self.monitor)?;
            }
            self.tt.store(&key, data, 1 << work.min(u64::BITS as u8 - 1));
        }
        Ok(())
    }
}
