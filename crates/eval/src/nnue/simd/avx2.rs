//! The AVX2 kernel.

use std::arch::x86_64::{
    __m128i, __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_castsi256_ps, _mm256_cmpgt_epi32,
    _mm256_cvtepi8_epi16, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_min_epu8, _mm256_movemask_ps, _mm256_mulhi_epi16, _mm256_mullo_epi16, _mm256_packus_epi16,
    _mm256_set1_epi8, _mm256_set1_epi16, _mm256_set1_epi32, _mm256_set1_epi64x, _mm256_setzero_si256,
    _mm256_slli_epi16, _mm256_srai_epi16, _mm256_sub_epi16,
};

use super::{GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
struct Avx2;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx2)
}

impl Simd for Avx2 {
    type Vector = __m256i;
    type Half = __m128i;

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn widen(self, bytes: __m128i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cvtepi8_epi16(bytes) }
    }

    #[inline(always)]
    fn crelu(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_min_epu8(_mm256_packus_epi16(a, b), _mm256_set1_epi8(127)) }
    }

    #[inline(always)]
    fn pairwise(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let ceiling = _mm256_set1_epi16(254);
            let (a, b) =
                (_mm256_min_epi16(self.add(a, a), ceiling), _mm256_min_epi16(self.add(b, b), ceiling));
            _mm256_mulhi_epi16(_mm256_slli_epi16::<7>(_mm256_max_epi16(a, _mm256_setzero_si256())), b)
        }
    }

    #[inline(always)]
    fn splat_pair(self, quads: u64) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi64x(quads as i64) }
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(quad as i32) }
    }

    #[inline(always)]
    fn nonzero(self, vector: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(vector, _mm256_setzero_si256()))) as u32
        }
    }

    #[inline(always)]
    fn multiply_add(self, partial: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi16(partial, _mm256_maddubs_epi16(inputs, weights)) }
    }

    #[inline(always)]
    fn settle(self, total: __m256i, partial: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi32(total, _mm256_madd_epi16(partial, _mm256_set1_epi16(1))) }
    }

    #[inline(always)]
    fn add_screlu(self, total: __m256i, values: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let clipped = _mm256_min_epi16(
                _mm256_max_epi16(_mm256_srai_epi16::<GUARD_BITS>(values), _mm256_setzero_si256()),
                _mm256_set1_epi16(255),
            );
            _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped))
        }
    }
}
