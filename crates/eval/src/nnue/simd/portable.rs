//! The kernel in plain Rust, which defines what the others compute.

use bytemuck::cast;

use super::{GUARD_BITS, Simd, Task};

#[derive(Clone, Copy)]
struct Portable;

#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Portable)
}

type Vector = [i32; 8];

/// Combines each pair of 16-bit lanes.
#[inline(always)]
fn zip_lanes(a: Vector, b: Vector, combine: impl Fn(i16, i16) -> i16) -> Vector {
    let (mut a, b): ([i16; 16], [i16; 16]) = (cast(a), cast(b));
    for lane in 0..16 {
        a[lane] = combine(a[lane], b[lane]);
    }
    cast(a)
}

impl Simd for Portable {
    type Vector = Vector;
    type Half = [i8; 16];

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        zip_lanes(a, b, i16::wrapping_add)
    }

    #[inline(always)]
    fn subtract(self, a: Vector, b: Vector) -> Vector {
        zip_lanes(a, b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn widen(self, bytes: [i8; 16]) -> Vector {
        cast(bytes.map(i16::from))
    }

    #[inline(always)]
    fn crelu(self, a: Vector, b: Vector) -> Vector {
        let ([a_low, a_high], [b_low, b_high]) = (cast::<_, [[i16; 8]; 2]>(a), cast::<_, [[i16; 8]; 2]>(b));
        let lanes: [i16; 32] = cast([a_low, b_low, a_high, b_high]);
        cast(lanes.map(|lane| lane.clamp(0, 127) as u8))
    }

    #[inline(always)]
    fn pairwise(self, a: Vector, b: Vector) -> Vector {
        let clip = |lane: i16| lane.wrapping_mul(2).clamp(0, 254) as u16;
        zip_lanes(a, b, |a, b| ((clip(a) * clip(b)) >> 9) as i16)
    }

    #[inline(always)]
    fn splat_pair(self, quads: u64) -> Vector {
        cast([quads; 4])
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> Vector {
        [quad as i32; 8]
    }

    #[inline(always)]
    fn nonzero(self, vector: Vector) -> u32 {
        vector.iter().rev().fold(0, |bits, &lane| bits << 1 | u32::from(lane != 0))
    }

    #[inline(always)]
    fn multiply_add(self, partial: Vector, inputs: Vector, weights: Vector) -> Vector {
        let mut sums: [i16; 16] = cast(partial);
        let (inputs, weights): ([i16; 16], [i16; 16]) = (cast(inputs), cast(weights));
        for lane in 0..16 {
            let low = (inputs[lane] & 0xFF) * (weights[lane] << 8 >> 8);
            sums[lane] += low + (inputs[lane] >> 8) * (weights[lane] >> 8);
        }
        cast(sums)
    }

    #[inline(always)]
    fn settle(self, mut total: Vector, partial: Vector) -> Vector {
        for lane in 0..8 {
            total[lane] = total[lane].wrapping_add((partial[lane] << 16 >> 16) + (partial[lane] >> 16));
        }
        total
    }

    #[inline(always)]
    fn add_screlu(self, mut total: Vector, values: Vector, weights: Vector) -> Vector {
        let (values, weights): ([i16; 16], [i16; 16]) = (cast(values), cast(weights));
        for lane in 0..16 {
            let clipped = (values[lane] >> GUARD_BITS).clamp(0, 255);
            let product = i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped);
            total[lane % 8] = total[lane % 8].wrapping_add(product);
        }
        total
    }
}
