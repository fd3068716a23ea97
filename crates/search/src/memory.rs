//! Asking for much memory without being killed for it.

use std::io;

use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, System};

use crate::ResourceError;

pub(crate) const MEGABYTE: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MEGABYTE;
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

/// Zeroed bytes on huge pages, which spare memory that is read at random most of its address translations.
pub(crate) struct HugePages {
    memory: MmapMut,
    start: usize,
    len: usize,
}

impl HugePages {
    pub(crate) fn new(len: usize) -> io::Result<HugePages> {
        let memory = MmapMut::map_anon(len.saturating_add(2 * HUGE_PAGE))?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(HugePages { start: memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE, len, memory })
    }

    pub(crate) fn bytes(&mut self) -> &mut [u8] {
        &mut self.memory[self.start..][..self.len]
    }
}
