//! The AVX2 kernel.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_castsi256_ps, _mm256_cmpgt_epi32, _mm256_madd_epi16,
    _mm256_maddubs_epi16, _mm256_max_epi8, _mm256_max_epi16, _mm256_min_epi16, _mm256_movemask_ps,
    _mm256_mullo_epi16, _mm256_packs_epi16, _mm256_permute4x64_epi64, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_setzero_si256, _mm256_srai_epi16,
};

use super::{Block, GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[target_feature(enable = "avx2")]
    pub(super) fn new() -> Avx2 {
        Avx2(())
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx2::new())
}

impl Simd for Avx2 {
    type Vector = __m256i;
    type Narrow = Avx2;

    #[inline(always)]
    fn narrow(self) -> Avx2 {
        self
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(quad as i32) }
    }

    #[inline(always)]
    fn clip(self, sums: &Block) -> [u8; Block::LANES] {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*sums);
        // SAFETY: `self` proves AVX2.
        bytemuck::cast(unsafe {
            // Packing takes from the two vectors in turn, and the permutation restores the order.
            let bytes = _mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256());
            _mm256_permute4x64_epi64::<0b11_01_10_00>(bytes)
        })
    }

    #[inline(always)]
    fn nonzero(self, vector: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(vector, _mm256_setzero_si256()))) as u64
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
    fn add_squares(self, total: __m256i, values: __m256i, weights: __m256i) -> __m256i {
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
