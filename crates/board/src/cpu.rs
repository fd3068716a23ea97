//! Choosing instructions at run time, so that one binary is fast on every processor.
//!
//! This is written by hand because each dispatch library lacks a level that is needed: `pulp` has no
//! level with VNNI, and `fearless_simd` has AVX-512 only from Ice Lake on.
#![allow(unsafe_code)]

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

/// A set of instructions that the engine has code for. Every kernel gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any processor.
    Portable,
    /// 64-bit Arm.
    Neon,
    /// x86-64 with AVX2, BMI and POPCNT.
    Avx2,
    /// x86-64 with all that `Avx2` needs, and AVX-512 F and BW.
    Avx512,
    /// x86-64 with all that `Avx512` needs, and AVX-512 VNNI and VBMI2.
    Avx512Vnni,
    /// WebAssembly with 128-bit vectors. A module cannot ask for them as it runs, so the build decides.
    Simd128,
}

impl Kernel {
    /// Every kernel, the slowest first.
    const ALL: [Kernel; 6] =
        [Kernel::Portable, Kernel::Simd128, Kernel::Neon, Kernel::Avx2, Kernel::Avx512, Kernel::Avx512Vnni];

    fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            Kernel::Portable => true,
            #[cfg(target_feature = "simd128")]
            Kernel::Simd128 => true,
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => {
                has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => Kernel::Avx2.is_supported() && has!("avx512f") && has!("avx512bw"),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512Vnni => Kernel::Avx512.is_supported() && has!("avx512vnni") && has!("avx512vbmi2"),
            _ => false,
        }
    }
}

/// The variant's name in lower case, such as `avx512vnni`.
impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Why a kernel cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum KernelError {
    /// No kernel has this name.
    #[error("unknown kernel: expected portable, neon, avx2, avx512 or avx512vnni")]
    Unknown,
    /// The processor lacks the kernel's instructions.
    #[error("this processor cannot run the {0} kernel")]
    Unsupported(Kernel),
}

/// A [`Kernel`] that this processor is known to run.
///
/// The hot methods of this crate are always inlined, so inside [`run`](Self::run) they are compiled for
/// that kernel.
///
/// ```
/// use yomisuji_board::{Cpu, Position};
///
/// let position = Position::startpos();
/// assert_eq!(Cpu::best().run(#[inline(always)] || position.occupied().len()), 40);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Kernel);

impl Cpu {
    /// The fastest kernel of this processor.
    pub fn best() -> Cpu {
        Cpu::available().last().unwrap_or(Cpu(Kernel::Portable))
    }

    /// Every kernel of this processor, slowest first.
    pub fn available() -> impl Iterator<Item = Cpu> {
        Kernel::ALL.into_iter().filter(|kernel| kernel.is_supported()).map(Cpu)
    }

    /// Chooses a kernel other than the fastest, as a test or a benchmark may.
    ///
    /// # Errors
    /// If this processor cannot run it.
    pub fn new(kernel: Kernel) -> Result<Cpu, KernelError> {
        if kernel.is_supported() { Ok(Cpu(kernel)) } else { Err(KernelError::Unsupported(kernel)) }
    }

    /// The kernel that was chosen.
    #[inline(always)]
    pub fn kernel(self) -> Kernel {
        self.0
    }

    /// Calls `work`, compiled with AVX2, FMA, BMI and POPCNT if the kernel has them. Mark the closure
    /// `#[inline(always)]`: only what is inlined into it gets those instructions.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.0 != Kernel::Portable {
            // SAFETY: a `Cpu` holds only a supported kernel, and each x86 kernel includes these features.
            return unsafe { with_avx2(work) };
        }
        with_baseline(work)
    }

    /// As [`run`](Self::run), and with AVX-512 too if the kernel can compress a vector.
    #[inline(always)]
    pub(crate) fn run_compressing<R>(self, work: impl FnOnce(Option<Compress>) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Kernel::Avx512Vnni {
            // SAFETY: a `Cpu` holds only a supported kernel, and this one includes these features.
            return unsafe { with_vbmi2(work) };
        }
        self.run(
            #[inline(always)]
            || work(None),
        )
    }
}

/// Proof that the processor has AVX-512 VBMI2.
#[derive(Clone, Copy)]
pub(crate) struct Compress(());

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vbmi2")]
#[inline(never)]
fn with_vbmi2<R>(work: impl FnOnce(Option<Compress>) -> R) -> R {
    work(Some(Compress(())))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
fn with_baseline<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Chooses the kernel of this name, as [`Kernel`] displays it.
impl FromStr for Cpu {
    type Err = KernelError;

    fn from_str(name: &str) -> Result<Cpu, KernelError> {
        Cpu::new(
            Kernel::ALL.into_iter().find(|kernel| kernel.to_string() == name).ok_or(KernelError::Unknown)?,
        )
    }
}
