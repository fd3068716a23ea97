//! The AVX-512 kernels, with and without VNNI.

use std::arch::x86_64::{
    __m256i, __m512i, _mm512_add_epi16, _mm512_add_epi32, _mm512_cvtepi8_epi16, _mm512_dpbusd_epi32,
    _mm512_madd_epi16, _mm512_maddubs_epi16, _mm512_maskz_compress_epi32, _mm512_max_epi16, _mm512_min_epi16,
    _mm512_min_epu8, _mm512_mulhi_epi16, _mm512_mullo_epi16, _mm512_packus_epi16, _mm512_set1_epi8,
    _mm512_set1_epi16, _mm512_set1_epi32, _mm512_set1_epi64, _mm512_setzero_si512, _mm512_slli_epi16,
    _mm512_srai_epi16, _mm512_sub_epi16, _mm512_test_epi32_mask,
};

use bytemuck::cast;

use super::{GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
struct Avx512<const VNNI: bool>;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<false>)
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vnni")]
pub(super) fn run_with_vnni<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<true>)
}

impl<const VNNI: bool> Simd for Avx512<VNNI> {
    type Vector = __m512i;
    type Half = __m256i;
    const SUMS_ARE_WIDE: bool = VNNI;

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn widen(self, bytes: __m256i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe { _mm512_cvtepi8_epi16(bytes) }
    }

    #[inline(always)]
    fn crelu(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe { _mm512_min_epu8(_mm512_packus_epi16(a, b), _mm512_set1_epi8(127)) }
    }

    #[inline(always)]
    fn pairwise(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe {
            let ceiling = _mm512_set1_epi16(254);
            let (a, b) =
                (_mm512_min_epi16(self.add(a, a), ceiling), _mm512_min_epi16(self.add(b, b), ceiling));
            _mm512_mulhi_epi16(_mm512_slli_epi16::<7>(_mm512_max_epi16(a, _mm512_setzero_si512())), b)
        }
    }

    #[inline(always)]
    fn splat_pair(self, quads: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe { _mm512_set1_epi64(quads as i64) }
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_set1_epi32(quad as i32) }
    }

    #[inline(always)]
    fn nonzero(self, vector: __m512i) -> u32 {
        // SAFETY: `self` proves AVX-512 F.
        u32::from(unsafe { _mm512_test_epi32_mask(vector, vector) })
    }

    #[inline(always)]
    fn list_nonzero(self, vector: __m512i, first: u32, list: &mut [u32]) -> usize {
        let bits = self.nonzero(vector);
        // SAFETY: `self` proves AVX-512 F.
        let lanes: [u32; 16] = cast(unsafe {
            let places = cast([0_u32, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
            _mm512_maskz_compress_epi32(bits as u16, _mm512_add_epi32(places, self.splat(first)))
        });
        list[..16].copy_from_slice(&lanes);
        bits.count_ones() as usize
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
    fn add_screlu(self, total: __m512i, values: __m512i, weights: __m512i) -> __m512i {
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
