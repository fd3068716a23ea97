//! Large tables that start as zeros.
#![allow(unsafe_code)]

#[cfg(any(test, not(any(unix, windows))))]
mod heap;
#[cfg(any(unix, windows))]
mod mapped;

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::{fmt, io};

use bytemuck::Zeroable;

#[cfg(not(any(unix, windows)))]
use self::heap as system;
#[cfg(any(unix, windows))]
use self::mapped as system;

/// Returns how many more bytes the process can use, or `None` if the system does not say.
///
/// Call this before a large allocation. Many systems grant more memory than they have, and kill the process once it
/// is used.
pub fn available_memory() -> Option<u64> {
    system::available()
}

/// A slice that starts as zeros, for a table that is read at random.
///
/// Where the system maps memory, a page is allocated only when it is first used, and huge pages avoid most TLB
/// misses. The slice starts on a cache line. Its items are never dropped.
pub struct ZeroedSlice<T> {
    /// Points into `_allocation`.
    items: NonNull<[T]>,
    _allocation: system::Allocation,
}

// SAFETY: the slice owns its items, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for ZeroedSlice<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for ZeroedSlice<T> {}

impl<T: Zeroable> ZeroedSlice<T> {
    /// Allocates a slice of `len` zeroed items.
    ///
    /// # Errors
    /// Fails if the system refuses the memory.
    pub fn new(len: usize) -> io::Result<ZeroedSlice<T>> {
        const { assert!(align_of::<T>() <= system::ALIGNMENT) };
        let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(system::SLACK));
        let mut allocation = system::allocate(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        let padding = allocation.as_ptr().addr().wrapping_neg() % system::ALIGNMENT;
        let first = NonNull::from(&mut allocation[padding..]).cast();
        Ok(ZeroedSlice { items: NonNull::slice_from_raw_parts(first, len), _allocation: allocation })
    }
}

impl<T> Deref for ZeroedSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the allocation is aligned and large enough, lives as long as `self` and does not move,
        // and zeros are a valid `T`.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for ZeroedSlice<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { self.items.as_mut() }
    }
}

impl<T> fmt::Debug for ZeroedSlice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ZeroedSlice").field("len", &self.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_is_zeroed_aligned_and_writable_to_its_end() {
        for len in [0, 1, 1000, 1 << 20] {
            let mut slice = ZeroedSlice::<u64>::new(len).unwrap();
            assert_eq!((slice.len(), slice.as_ptr().addr() % 64), (len, 0));
            assert!(slice.iter().all(|&item| item == 0));
            slice.fill(1);
            assert_eq!(slice.iter().sum::<u64>(), len as u64);
        }
    }

    #[test]
    fn too_much_is_an_error() {
        assert!(ZeroedSlice::<u64>::new(usize::MAX).is_err());
        assert!(ZeroedSlice::<u8>::new(usize::MAX / 2).is_err());
    }

    #[test]
    fn the_heap_serves_where_nothing_is_mapped() {
        assert_eq!(heap::allocate(heap::SLACK).unwrap(), [0; heap::ALIGNMENT]);
        assert!(heap::allocate(usize::MAX).is_err() && heap::available().is_none());
    }
}
