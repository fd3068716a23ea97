//! Checking that the system has the memory for a large allocation.

use yomisuji_platform::available_memory;

use crate::ResourceError;

pub(crate) const MEGABYTE: usize = 1 << 20;
/// Up to this many megabytes are allocated without asking the system.
const SMALL: usize = 64;

/// Refuses to grow from `held` megabytes to `wanted` if the system does not have the difference. Many systems would
/// grant the memory all the same, and kill the process once it is used.
pub(crate) fn check_room(held: usize, wanted: usize) -> Result<(), ResourceError> {
    let fits = |bytes: u64| (wanted - held) as u64 <= bytes / MEGABYTE as u64;
    if wanted <= held.max(SMALL) || available_memory().is_none_or(fits) {
        Ok(())
    } else {
        Err(ResourceError::Memory(wanted))
    }
}
