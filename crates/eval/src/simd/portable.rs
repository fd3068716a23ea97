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

impl Simd for Portable {
    type Vector = Vector;
    type Narrow = Portable;

    #[inline(always)]
    fn narrow(self) -> Portable {
        self
    }

    #[inline(always)]
    fn splat(self, quad: u32) -> Vector {
        [quad as i32; 8]
    }

    #[inline(always)]
    fn nonzero(self, vector: Vector) -> u64 {
        vector.iter().rev().fold(0, |bits, &lane| bits << 1 | u64::from(lane != 0))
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
    fn add_squares(self, mut total: Vector, values: Vector, weights: Vector) -> Vector {
        let (values, weights): ([i16; 16], [i16; 16]) = (cast(values), cast(weights));
        for lane in 0..16 {
            let clipped = (values[lane] >> GUARD_BITS).clamp(0, 255);
            let product = i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped);
            total[lane % 8] = total[lane % 8].wrapping_add(product);
        }
        total
    }
}
