//! The few vector operations that a compiler does not find by itself, and the choice among kernels.
//!
//! Everything else is plain Rust, which is vectorised where it is inlined into a kernel's entry point.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use bytemuck::{Pod, Zeroable};
use yomisuji_board::Cpu;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use yomisuji_board::Kernel;

pub(crate) use self::block::Block;

/// The low bits of an accumulator that only keep the rounding errors of its forty rows from adding up.
pub(crate) const GUARD_BITS: i32 = 2;

/// For each byte, the places of its set bits.
static BIT_PLACES: [[u8; 8]; 256] = {
    let (mut table, mut number) = ([[0; 8]; 256], 0_usize);
    while number < 8 * 256 {
        let (byte, bit) = (number / 8, number % 8);
        // The next set bit overwrites the place of one that is clear.
        table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        number += 1;
    }
    table
};

/// A kernel. A value of this type is proof that the processor runs it.
pub(crate) trait Simd: Copy {
    type Vector: Pod;
    /// A byte for each 16-bit lane of a vector.
    type Half: Pod;
    /// The 32-bit lanes of a vector.
    const LANES: usize = size_of::<Self::Vector>() / 4;
    /// Whether partial sums have 32 bits, and so cannot overflow before they are settled.
    const SUMS_ARE_WIDE: bool = false;

    /// Adds 16-bit lanes, wrapping.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Subtracts 16-bit lanes, wrapping.
    fn subtract(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Signed bytes as 16-bit lanes.
    fn widen(self, bytes: Self::Half) -> Self::Vector;

    /// Clipped ReLU: the 16-bit lanes clipped to 0..=127, as bytes. Eight of `a` and eight of `b` take turns.
    fn crelu(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// For each 16-bit lane, doubles `a` and `b`, wrapping, clips them to 0..=254, and gives their product
    /// over 512. Where that is 0 it may give a negative number instead.
    fn pairwise(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// `quad` in every lane.
    fn splat(self, quad: u32) -> Self::Vector;

    /// Two quads in every pair of lanes.
    fn splat_pair(self, quads: u64) -> Self::Vector;

    /// A bit for each lane that is not 0. No lane is negative.
    fn nonzero(self, vector: Self::Vector) -> u32;

    /// Lists the lanes that are not 0, numbered from `first`, and tells how many they are. It may overwrite
    /// as much of `list` as a vector has lanes.
    #[inline(always)]
    fn list_nonzero(self, vector: Self::Vector, first: u32, list: &mut [u32]) -> usize {
        let bits = self.nonzero(vector) as u8;
        for (slot, place) in list[..Self::LANES].iter_mut().zip(BIT_PLACES[usize::from(bits)]) {
            *slot = first + u32::from(place);
        }
        bits.count_ones() as usize
    }

    /// Adds to each lane of `partial` its four `inputs`, from 0 to 127, times its four signed `weights`.
    /// A kernel may keep each lane as two 16-bit sums, of the first two products and of the last two.
    fn multiply_add(self, partial: Self::Vector, inputs: Self::Vector, weights: Self::Vector)
    -> Self::Vector;

    /// Adds a partial sum to the 32-bit lanes of `total`, wrapping.
    fn settle(self, total: Self::Vector, partial: Self::Vector) -> Self::Vector;

    /// As [`multiply_add`](Self::multiply_add), into 32-bit lanes.
    #[inline(always)]
    fn dot(self, total: Self::Vector, inputs: Self::Vector, weights: Self::Vector) -> Self::Vector {
        self.settle(total, self.multiply_add(Zeroable::zeroed(), inputs, weights))
    }

    /// Squared clipped ReLU: adds each of the 16-bit `values`, less its [`GUARD_BITS`], clipped to 0..=255 and
    /// squared, times its 16-bit weight, to some lane of `total`, wrapping. The weights fit 8 bits.
    fn add_screlu(self, total: Self::Vector, values: Self::Vector, weights: Self::Vector) -> Self::Vector;
}

/// Work that is compiled once for each kernel. Mark `run` as `#[inline(always)]`.
pub(crate) trait Task {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

#[inline(always)]
pub(crate) fn dispatch<T: Task>(cpu: Cpu, task: T) -> T::Output {
    match cpu.kernel() {
        // SAFETY: a `Cpu` holds only a kernel that the processor supports.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => unsafe { avx2::run(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => unsafe { avx512::run(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512Vnni => unsafe { avx512::run_with_vnni(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Kernel::Neon => unsafe { neon::run(task) },
        #[cfg(target_feature = "simd128")]
        Kernel::Simd128 => simd128::run(task),
        _ => portable::run(task),
    }
}
