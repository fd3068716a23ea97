//! The table's memory: atomic words on huge pages.
#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

use crate::memory::HugePages;

pub(super) const WAYS: usize = 3;

/// Half a cache line.
#[repr(C, align(32))]
pub(super) struct Bucket {
    pub(super) tags: AtomicU64,
    pub(super) entries: [AtomicU64; WAYS],
}

impl Bucket {
    /// Starts loading the bucket into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>((&raw const *self).cast());
        }
        // SAFETY: a prefetch changes nothing.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) &raw const *self, options(nostack, readonly, preserves_flags));
        }
    }
}

/// Zeroed buckets.
pub(super) struct Buckets {
    /// Points into `_memory`.
    buckets: NonNull<[Bucket]>,
    _memory: HugePages,
}

// SAFETY: it owns its memory, which is reached only through atomics.
unsafe impl Send for Buckets {}
// SAFETY: as above.
unsafe impl Sync for Buckets {}

impl Buckets {
    pub(super) fn new(bytes: usize) -> io::Result<Buckets> {
        let mut memory = HugePages::new(bytes)?;
        let first = NonNull::from(memory.bytes()).cast();
        Ok(Buckets {
            buckets: NonNull::slice_from_raw_parts(first, bytes / size_of::<Bucket>()),
            _memory: memory,
        })
    }
}

impl Deref for Buckets {
    type Target = [Bucket];

    #[inline(always)]
    fn deref(&self) -> &[Bucket] {
        // SAFETY: the mapping is aligned, lives as long as `self` and does not move, and any bits are a
        // valid bucket.
        unsafe { self.buckets.as_ref() }
    }
}
