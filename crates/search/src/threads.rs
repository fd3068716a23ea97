//! The pool of helper threads, which sleep from one search to the next.

use std::io;
use std::sync::mpsc;
use std::thread;

use rayon_core::{ThreadBuilder, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use yomisuji_platform::ZeroedSlice;

use crate::memory::MEGABYTE;

/// A thread's stack size: several times what the deepest unoptimised search needs. Only the part used takes memory.
const STACK: usize = 16 * MEGABYTE;
/// The address space that must stay free beside a new stack. If a thread's first allocations fail, the process
/// aborts.
const HEADROOM: usize = 32 * MEGABYTE;

/// Fails unless the address space has room for a thread and what it allocates.
pub(crate) fn check_headroom() -> io::Result<()> {
    ZeroedSlice::<u8>::new(STACK + HEADROOM).map(drop)
}

/// A pool of `helpers` threads, or no pool for none.
pub(crate) fn pool(helpers: usize) -> Result<Option<ThreadPool>, ThreadPoolBuildError> {
    let builder = ThreadPoolBuilder::new().num_threads(helpers).spawn_handler(spawn);
    (helpers > 0).then(|| builder.build()).transpose()
}

/// Starts one thread and waits until it runs, so that the next one's headroom is judged after its allocations.
fn spawn(helper: ThreadBuilder) -> io::Result<()> {
    check_headroom()?;
    let (started, has_started) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || {
        started.send(()).ok();
        helper.run();
    })?;
    has_started.recv().map_err(io::Error::other)
}
