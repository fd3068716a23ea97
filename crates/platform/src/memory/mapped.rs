//! Memory that the system maps, on huge pages where it can.

use std::io;

use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, System};

/// The size of a huge page.
pub(super) const ALIGNMENT: usize = 2 << 20;
/// The extra bytes that are needed to align the start, and to make the last page a huge one too.
pub(super) const SLACK: usize = 2 * ALIGNMENT;

pub(super) type Allocation = MmapMut;

pub(super) fn allocate(bytes: usize) -> io::Result<Allocation> {
    let memory = MmapMut::map_anon(bytes)?;
    // A refusal is ignored, since small pages work too.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

pub(super) fn available() -> Option<u64> {
    let mut system = sysinfo::IS_SUPPORTED_SYSTEM.then(System::new)?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let allowed =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(allowed))
}
