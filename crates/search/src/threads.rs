//! Starting helper threads, and finding out beforehand whether the system will give them.

use std::io;
use std::sync::{RwLock, mpsc};
use std::thread::{self, Scope, ScopedJoinHandle};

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

pub(crate) fn spawn<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    work: impl FnOnce() -> T + Send + 's,
) -> io::Result<ScopedJoinHandle<'s, T>> {
    thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)
}

/// Fails unless `helpers` threads can run at once.
pub(crate) fn try_out(helpers: usize) -> io::Result<()> {
    let (gate, (started, has_started)) = (RwLock::new(()), mpsc::channel());
    thread::scope(|scope| {
        let _closed = gate.write();
        for _ in 0..helpers {
            check_headroom()?;
            spawn(scope, || drop((started.send(()), gate.read())))?;
            has_started.recv().map_err(io::Error::other)?;
        }
        check_headroom()
    })
}
