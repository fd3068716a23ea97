//! Asking for much memory without being killed for it.

use sysinfo::{MemoryRefreshKind, System};

use crate::ResourceError;

pub(crate) const MEGABYTE: usize = 1 << 20;
/// Less than this is not worth asking the system about.
const SMALL: usize = 64;

/// Refuses to grow from `held` megabytes to `wanted` if the system does not have the difference. Many a
/// system would grant it all the same, and end the process once it is used.
pub(crate) fn check_room(held: usize, wanted: usize) -> Result<(), ResourceError> {
    if wanted <= held.max(SMALL) || !sysinfo::IS_SUPPORTED_SYSTEM {
        return Ok(());
    }
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let allowed =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    let room = system.available_memory().min(allowed) / MEGABYTE as u64;
    if (wanted - held) as u64 <= room { Ok(()) } else { Err(ResourceError::Memory(wanted)) }
}
