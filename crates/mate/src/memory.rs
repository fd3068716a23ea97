//! The table's memory: zeroed by the system, and not touched until it is used.
#![allow(unsafe_code)]

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;
use thiserror::Error;

use crate::Solver;
use crate::entry::Entry;

/// Why a solver cannot have the memory asked for.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum MemoryError {
    /// The size is 0, or above [`Solver::MAX_MEGABYTES`].
    #[error("the mate table takes from 1 to {max} MB, not {0}", max = Solver::MAX_MEGABYTES)]
    OutOfRange(usize),
    /// The system refused this many megabytes.
    #[error("cannot allocate {0} MB for the mate table")]
    Refused(usize, #[source] io::Error),
}

// SAFETY: an entry is `repr(C)` and made of integers alone, so every bit pattern is valid.
unsafe impl Zeroable for Entry {}
// SAFETY: as above, and its fields fill its 32 bytes with no padding.
unsafe impl Pod for Entry {}
const _: () = assert!(size_of::<Entry>() == 32);

pub(crate) struct Memory(MmapMut);

impl Memory {
    pub(crate) fn new(megabytes: usize) -> Result<Memory, MemoryError> {
        let bytes =
            megabytes.checked_mul(1 << 20).filter(|_| (1..=Solver::MAX_MEGABYTES).contains(&megabytes));
        let map = MmapMut::map_anon(bytes.ok_or(MemoryError::OutOfRange(megabytes))?)
            .map_err(|cause| MemoryError::Refused(megabytes, cause))?;
        // Only a hint: without huge pages the table is slower, but works.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Memory(map))
    }

    /// Starts loading an entry into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        let address = self.0.as_ptr().wrapping_add(index * size_of::<Entry>());
        #[cfg(target_arch = "x86_64")]
        // SAFETY: SSE is part of x86-64, and a prefetch of any address is harmless.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
            _mm_prefetch::<_MM_HINT_T0>(address.wrapping_add(64).cast());
        }
        let _ = address;
    }
}

impl Deref for Memory {
    type Target = [Entry];

    #[inline(always)]
    fn deref(&self) -> &[Entry] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Memory {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Entry] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
