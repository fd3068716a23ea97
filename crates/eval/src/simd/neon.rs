//! The NEON kernel.

use std::arch::aarch64::{
    int32x4_t, vaddq_s32, vaddvq_u32, vandq_u32, vdupq_n_s16, vdupq_n_s32, vget_low_s8, vget_low_s16,
    vmaxq_s16, vminq_s16, vmlal_high_s16, vmlal_s16, vmull_high_s8, vmull_s8, vmulq_s16, vpadalq_s16,
    vpaddq_s16, vshrq_n_s16, vtstq_s32,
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
    type Narrow = Neon;
    const SUMS_ARE_WIDE: bool = true;

    #[inline(always)]
    fn narrow(self) -> Neon {
        self
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vdupq_n_s32(quad as i32) }
    }

    #[inline(always)]
    fn nonzero(self, vector: int32x4_t) -> u64 {
        // SAFETY: `self` proves NEON.
        u64::from(unsafe { vaddvq_u32(vandq_u32(vtstq_s32(vector, vector), cast([1_u32, 2, 4, 8]))) })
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
    fn add_squares(self, total: int32x4_t, values: int32x4_t, weights: int32x4_t) -> int32x4_t {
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
