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

use bytemuck::Pod;
use yomisuji_board::Cpu;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use yomisuji_board::Kernel;

pub(crate) use self::block::Block;

/// The low bits of an accumulator that only keep the rounding errors of its forty rows from adding up.
pub(crate) const GUARD_BITS: i32 = 2;

/// A kernel. A value of this type is proof that the processor runs it.
pub(crate) trait Simd: Copy {
    type Vector: Pod;
    /// A kernel with at most eight lanes, for the narrowest layers.
    type Narrow: Simd;
    /// The 32-bit lanes of a vector.
    const LANES: usize = size_of::<Self::Vector>() / 4;
    /// Whether partial sums have 32 bits, and so cannot overflow before they are settled.
    const SUMS_ARE_WIDE: bool = false;

    fn narrow(self) -> Self::Narrow;

    /// `quad` in every lane.
    fn splat(self, quad: u32) -> Self::Vector;

    /// [`Block::clipped`].
    #[inline(always)]
    fn clip(self, sums: &Block) -> [u8; Block::LANES] {
        sums.clipped()
    }

    /// A bit for each lane that is not 0. No lane is negative.
    fn nonzero(self, vector: Self::Vector) -> u64;

    /// Adds to each lane of `partial` its four `inputs`, from 0 to 127, times its four signed `weights`.
    /// A kernel may keep each lane as two 16-bit sums, of the first two products and of the last two.
    fn multiply_add(self, partial: Self::Vector, inputs: Self::Vector, weights: Self::Vector)
    -> Self::Vector;

    /// Adds a partial sum to the 32-bit lanes of `total`, wrapping.
    fn settle(self, total: Self::Vector, partial: Self::Vector) -> Self::Vector;

    /// Adds each of the 16-bit `values`, less its [`GUARD_BITS`], clipped to 0..=255 and squared, times
    /// its 16-bit weight, to some lane of `total`, wrapping. The weights fit 8 bits.
    fn add_squares(self, total: Self::Vector, values: Self::Vector, weights: Self::Vector) -> Self::Vector;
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
        _ => portable::run(task),
    }
}
