//! Turning 32 bits of a set into moves with one AVX-512 instruction.

use super::Slot;
use crate::cpu::Compress;

impl Compress {
    /// For each set bit, writes `base` plus its place times `stride`. Returns how many that is, up to `MOST`.
    ///
    /// # Panics
    /// If there are not `MOST` slots, all of which it overwrites. The fewer, the cheaper.
    #[inline(always)]
    pub(super) fn write<const MOST: usize>(
        self,
        slots: &mut [Slot],
        base: u16,
        stride: u16,
        bits: u32,
    ) -> usize {
        let slots = &mut slots[..MOST];
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `self` proves the instructions, and a vector is 32 numbers of 16 bits.
        unsafe {
            use std::arch::x86_64::{
                __m512i, _mm512_add_epi16, _mm512_maskz_compress_epi16, _mm512_set1_epi16,
            };
            let mut places = [0; 32];
            crate::macros::each!(place in 0..32 => { places[place] = place as u16 * stride });
            let places = std::mem::transmute::<[u16; 32], __m512i>(places);
            let moves =
                _mm512_add_epi16(_mm512_maskz_compress_epi16(bits, places), _mm512_set1_epi16(base as i16));
            slots.copy_from_slice(&std::mem::transmute::<__m512i, [Slot; 32]>(moves)[..MOST]);
            MOST.min(bits.count_ones() as usize)
        }
        #[cfg(not(target_arch = "x86_64"))]
        unreachable!("only x86-64 has the proof: {:?}", (slots, base, stride, bits))
    }
}
