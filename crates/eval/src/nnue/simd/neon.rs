//! The NEON kernel.

use std::arch::aarch64::{
    int8x8_t, int32x4_t, vaddq_s16, vaddq_s32, vaddvq_u32, vandq_u32, vdup_n_u8, vdupq_n_s16, vdupq_n_s32,
    vdupq_n_u8, vdupq_n_u64, vget_low_s8, vget_low_s16, vmaxq_s16, vmin_u8, vminq_s16, vminq_u8,
    vmlal_high_s16, vmlal_s16, vmovl_s8, vmull_high_s8, vmull_s8, vmull_u8, vmulq_s16, vpadalq_s16,
    vpaddq_s16, vqmovun_high_s16, vqmovun_s16, vshrq_n_s16, vshrq_n_u16, vsubq_s16, vtstq_s32,
};

use bytemuck::cast;

use super::{GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
struct Neon;

#[target_feature(enable = "neon")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Neon)
}

impl Simd for Neon {
    type Vector = int32x4_t;
    type Half = int8x8_t;
    const SUMS_ARE_WIDE: bool = true;

    #[inline(always)]
    fn add(self, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { cast(vaddq_s16(cast(a), cast(b))) }
    }

    #[inline(always)]
    fn subtract(self, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { cast(vsubq_s16(cast(a), cast(b))) }
    }

    #[inline(always)]
    fn widen(self, bytes: int8x8_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { cast(vmovl_s8(bytes)) }
    }

    #[inline(always)]
    fn crelu(self, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { cast(vminq_u8(vqmovun_high_s16(vqmovun_s16(cast(a)), cast(b)), vdupq_n_u8(127))) }
    }

    #[inline(always)]
    fn pairwise(self, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            let (a, b) = (vqmovun_s16(cast(self.add(a, a))), vqmovun_s16(cast(self.add(b, b))));
            cast(vshrq_n_u16::<9>(vmull_u8(vmin_u8(a, vdup_n_u8(254)), vmin_u8(b, vdup_n_u8(254)))))
        }
    }

    #[inline(always)]
    fn splat_pair(self, quads: u64) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { cast(vdupq_n_u64(quads)) }
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vdupq_n_s32(quad as i32) }
    }

    #[inline(always)]
    fn nonzero(self, vector: int32x4_t) -> u32 {
        // SAFETY: `self` proves NEON.
        unsafe { vaddvq_u32(vandq_u32(vtstq_s32(vector, vector), cast([1_u32, 2, 4, 8]))) }
    }

    #[inline(always)]
    fn multiply_add(self, partial: int32x4_t, inputs: int32x4_t, weights: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            // No input is above 127, so they may be taken as signed.
            let low = vmull_s8(vget_low_s8(cast(inputs)), vget_low_s8(cast(weights)));
            vpadalq_s16(partial, vpaddq_s16(low, vmull_high_s8(cast(inputs), cast(weights))))
        }
    }

    #[inline(always)]
    fn settle(self, total: int32x4_t, partial: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vaddq_s32(total, partial) }
    }

    #[inline(always)]
    fn add_screlu(self, total: int32x4_t, values: int32x4_t, weights: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            let clipped = vminq_s16(
                vmaxq_s16(vshrq_n_s16::<GUARD_BITS>(cast(values)), vdupq_n_s16(0)),
                vdupq_n_s16(255),
            );
            let weighted = vmulq_s16(clipped, cast(weights));
            vmlal_high_s16(vmlal_s16(total, vget_low_s16(weighted), vget_low_s16(clipped)), weighted, clipped)
        }
    }
}
