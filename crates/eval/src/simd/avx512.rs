//! The AVX-512 kernels, with and without VNNI.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi16, _mm512_add_epi32, _mm512_dpbusd_epi32, _mm512_madd_epi16,
    _mm512_maddubs_epi16, _mm512_max_epi16, _mm512_min_epi16, _mm512_mullo_epi16, _mm512_set1_epi16,
    _mm512_set1_epi32, _mm512_setzero_si512, _mm512_srai_epi16, _mm512_test_epi32_mask,
};

use super::avx2::Avx2;
use super::{GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
struct Avx512<const VNNI: bool>(Avx2);

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<false>(Avx2::new()))
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vnni")]
pub(super) fn run_with_vnni<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<true>(Avx2::new()))
}

impl<const VNNI: bool> Simd for Avx512<VNNI> {
    type Vector = __m512i;
    type Narrow = Avx2;
    const SUMS_ARE_WIDE: bool = VNNI;

    #[inline(always)]
    fn narrow(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_set1_epi32(quad as i32) }
    }

    #[inline(always)]
    fn nonzero(self, vector: __m512i) -> u64 {
        // SAFETY: `self` proves AVX-512 F.
        u64::from(unsafe { _mm512_test_epi32_mask(vector, vector) })
    }

    #[inline(always)]
    fn multiply_add(self, partial: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 BW, and VNNI if its type says so.
        unsafe {
            if VNNI {
                _mm512_dpbusd_epi32(partial, inputs, weights)
            } else {
                _mm512_add_epi16(partial, _mm512_maddubs_epi16(inputs, weights))
            }
        }
    }

    #[inline(always)]
    fn settle(self, total: __m512i, partial: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe {
            _mm512_add_epi32(
                total,
                if VNNI { partial } else { _mm512_madd_epi16(partial, _mm512_set1_epi16(1)) },
            )
        }
    }

    #[inline(always)]
    fn add_squares(self, total: __m512i, values: __m512i, weights: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe {
            let clipped = _mm512_min_epi16(
                _mm512_max_epi16(_mm512_srai_epi16::<{ GUARD_BITS as u32 }>(values), _mm512_setzero_si512()),
                _mm512_set1_epi16(255),
            );
            _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped))
        }
    }
}
