//! Asking for much memory without being killed for it.

use yomisuji_platform::available_memory;

use crate::ResourceError;

pub(crate) const MEGABYTE: usize = 1 << 20;
/// Less than this is not worth asking the system about.
const SMALL: usize = 64;

/// Refuses to grow from `held` megabytes to `wanted` if the system does not have the difference. Many a
/// system would grant it all the same, and end the process once it is used.
pub(crate) fn check_room(held: usize, wanted: usize) -> Result<(), ResourceError> {
    let fits = |bytes: u64| (wanted - held) as u64 <= bytes / MEGABYTE as u64;
    if wanted <= held.max(SMALL) || available_memory().is_none_or(fits) {
        Ok(())
    } else {
        Err(ResourceError::Memory(wanted))
    }
}
