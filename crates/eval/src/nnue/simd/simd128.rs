//! The kernel for WebAssembly's 128-bit vectors.
//!
//! It keeps to the operations that are one instruction on both x86-64 and Arm. Relaxed SIMD has a dot product of
//! bytes, which is exact for inputs of seven bits. A module that uses it does not load in a browser that lacks it, so
//! only a build with the target feature `relaxed-simd` does.

use std::arch::wasm32::{
    i16x8_add, i16x8_extend_low_i8x16, i16x8_max, i16x8_min, i16x8_mul, i16x8_shr, i16x8_splat, i16x8_sub,
    i32x4_add, i32x4_bitmask, i32x4_dot_i16x8, i32x4_gt, i32x4_splat, u8x16_min, u8x16_narrow_i16x8,
    u8x16_splat, u16x8_shr, u32x4_splat, u64x2, u64x2_splat, v128,
};

#[cfg(target_feature = "relaxed-simd")]
use std::arch::wasm32::i16x8_relaxed_dot_i8x16_i7x16;

use super::{GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
struct Simd128;

#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Simd128)
}

/// The 16-bit lanes, clipped to `0..=most`.
#[inline(always)]
fn clip(vector: v128, most: i16) -> v128 {
    i16x8_min(i16x8_max(vector, i16x8_splat(0)), i16x8_splat(most))
}

impl Simd for Simd128 {
    type Vector = v128;
    type Half = u64;
    const SUMS_ARE_WIDE: bool = !cfg!(target_feature = "relaxed-simd");

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn subtract(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn widen(self, bytes: u64) -> v128 {
        i16x8_extend_low_i8x16(u64x2(bytes, 0))
    }

    #[inline(always)]
    fn crelu(self, a: v128, b: v128) -> v128 {
        u8x16_min(u8x16_narrow_i16x8(a, b), u8x16_splat(127))
    }

    #[inline(always)]
    fn pairwise(self, a: v128, b: v128) -> v128 {
        u16x8_shr(i16x8_mul(clip(self.add(a, a), 254), clip(self.add(b, b), 254)), 9)
    }

    #[inline(always)]
    fn splat_pair(self, quads: u64) -> v128 {
        u64x2_splat(quads)
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> v128 {
        u32x4_splat(quad)
    }

    #[inline(always)]
    fn nonzero(self, vector: v128) -> u32 {
        i32x4_bitmask(i32x4_gt(vector, i32x4_splat(0))).into()
    }

    #[cfg(target_feature = "relaxed-simd")]
    #[inline(always)]
    fn multiply_add(self, partial: v128, inputs: v128, weights: v128) -> v128 {
        i16x8_add(partial, i16x8_relaxed_dot_i8x16_i7x16(weights, inputs))
    }

    #[cfg(not(target_feature = "relaxed-simd"))]
    #[inline(always)]
    fn multiply_add(self, partial: v128, inputs: v128, weights: v128) -> v128 {
        // The even bytes and the odd are widened where they lie, so no product leaves its lane.
        let even = i32x4_dot_i16x8(
            std::arch::wasm32::v128_and(inputs, i16x8_splat(0xFF)),
            i16x8_shr(std::arch::wasm32::i16x8_shl(weights, 8), 8),
        );
        let odd = i32x4_dot_i16x8(u16x8_shr(inputs, 8), i16x8_shr(weights, 8));
        i32x4_add(partial, i32x4_add(even, odd))
    }

    #[inline(always)]
    fn settle(self, total: v128, partial: v128) -> v128 {
        i32x4_add(total, if Self::SUMS_ARE_WIDE { partial } else { i32x4_dot_i16x8(partial, i16x8_splat(1)) })
    }

    #[inline(always)]
    fn add_screlu(self, total: v128, values: v128, weights: v128) -> v128 {
        let clipped = clip(i16x8_shr(values, GUARD_BITS as u32), 255);
        i32x4_add(total, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped))
    }
}
