//! `&`, `|` and `^`. On x86-64 each is one vector instruction, where a `u128` would take two, and two of the
//! few general registers.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i, _mm_and_si128, _mm_or_si128, _mm_xor_si128};
#[cfg(target_arch = "x86_64")]
use std::mem::transmute;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};

use super::Bitboard;

macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident $vector_op:ident) => {
        impl $Op for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $op(self, other: Bitboard) -> Bitboard {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: every x86-64 processor has SSE2, and any 128 bits are valid as either type.
                unsafe {
                    let [ours, theirs] = transmute::<[u128; 2], [__m128i; 2]>([self.0, other.0]);
                    Bitboard(transmute::<__m128i, u128>($vector_op(ours, theirs)))
                }
                #[cfg(not(target_arch = "x86_64"))]
                Bitboard(self.0.$op(other.0))
            }
        }

        impl $Assign for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Bitboard) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(BitAnd bitand BitAndAssign bitand_assign _mm_and_si128);
operator!(BitOr bitor BitOrAssign bitor_assign _mm_or_si128);
operator!(BitXor bitxor BitXorAssign bitxor_assign _mm_xor_si128);
