//! Memory from the heap, for systems that map none.

use std::io;

/// The size of a cache line.
pub(super) const ALIGNMENT: usize = 64;
/// The extra bytes that are needed to align the start.
pub(super) const SLACK: usize = ALIGNMENT;

pub(super) type Allocation = Vec<u8>;

pub(super) fn allocate(bytes: usize) -> io::Result<Allocation> {
    bytemuck::try_zeroed_vec(bytes).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

pub(super) fn available() -> Option<u64> {
    None
}
