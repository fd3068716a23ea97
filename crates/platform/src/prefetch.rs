//! Loading memory into the cache ahead of its use.
#![allow(unsafe_code)]

/// Starts loading the cache line at `address`. It is only a hint, so any address will do.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    let address = address.cast::<i8>();
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes anything.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    // SAFETY: a prefetch neither faults nor changes anything.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
