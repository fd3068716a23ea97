//! Several threads on one question. Each searches all of it, in an order and a table of its own, and they share
//! what they solve. So a search on one thread pays for no lock.

use std::sync::atomic::Ordering;
use std::{mem, panic, thread};

use super::Search;
use super::node::{Node, NodeResult};
use super::share::{Exchange, Link};
use crate::limits::Limits;
use crate::monitor::Monitor;
use crate::solution::Unsolved;

/// Most questions end sooner than this, and are not worth starting threads for.
const NODES_ALONE: u64 = 50_000;

impl Search<'_> {
    pub(super) fn search_with_helpers(&mut self, root: Node) -> Result<NodeResult, Unsolved> {
        if let Some(result) = self.within(NODES_ALONE, |search| search.search(root.clone()))? {
            return Ok(result);
        }
        let helpers = mem::take(&mut self.helpers);
        helpers.iter_mut().for_each(|tt| tt.copy_from(self.tt));
        let exchange = Exchange::new(helpers.len() + 1);
        let (own, theirs) = thread::scope(|scope| {
            // A thread that the system refuses is done without.
            let threads: Vec<_> = (helpers.iter_mut().zip(1..))
                .filter_map(|(tt, thread)| {
                    let (position, keys, count) = (self.position.clone(), self.keys.clone(), self.count);
                    let (root, exchange) = (root.clone(), &exchange);
                    let help = move || {
                        let mut ignore = |_: &_| {};
                        let monitor = Monitor::new(&Limits::default(), &exchange.done, &mut ignore);
                        let mut search = Search::new(position, keys, tt, &mut [], monitor);
                        (search.count, search.link) = (count, Some(Link::new(exchange, thread)));
                        let result = search.search(root).ok();
                        exchange.done.store(true, Ordering::Relaxed);
                        result.map(|result| (thread, result))
                    };
                    thread::Builder::new().spawn_scoped(scope, help).ok()
                })
                .collect();
            self.link = Some(Link::new(&exchange, 0));
            // The caller's progress report may panic, and the scope would then wait for ever.
            let own = panic::catch_unwind(panic::AssertUnwindSafe(|| self.search(root.clone())));
            exchange.done.store(true, Ordering::Relaxed);
            self.link = None;
            let mut results = threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            (own.unwrap_or_else(|panic| panic::resume_unwind(panic)), results.find_map(|result| result))
        });
        let result = match (own, theirs) {
            (Err(_), Some((thread, result))) => {
                // The line is read from the table that holds the proof.
                mem::swap(self.tt, &mut helpers[thread - 1]);
                Ok(result)
            }
            _ => own,
        };
        self.helpers = helpers;
        result
    }
}
