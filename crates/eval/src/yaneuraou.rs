//! Reading YaneuraOu's classic network files, K-P and HalfKP.
//!
//! After a header come the transformer's hash, biases and rows, then the head's hash and each layer's biases
//! and weights. Numbers are little-endian, and each output's weights are padded to a multiple of 32.

mod shape;

use std::io::{self, Read};
use std::num::NonZeroU8;

use bytemuck::{Pod, cast_slice_mut};
use yomisuji_board::{Color, Position, Square};

use self::shape::{Features, Header, Shape};
use crate::NetworkError;
use crate::accumulator::Accumulators;
use crate::affine::Affine;
use crate::features::{INPUTS, PIECE_INPUTS};
use crate::layers::Layers;
use crate::network::{Head, Weights};
use crate::simd::Block;
use crate::transformer::Transformer;

const VERSION: u32 = 0x7AF3_2F16;
/// The versions of other programs' dialects, which look alike but evaluate differently.
const DIALECTS: [u32; 2] = [0x7AF3_2F20, 0x7AF3_2F21];
const MAX_VALUE: i32 = 31_753;
pub(crate) const PAWN: i32 = 90;
pub(crate) const DEFAULT_FV_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();

#[inline(always)]
pub(crate) fn scaled(output: i32, fv_scale: NonZeroU8) -> i32 {
    (output / i32::from(fv_scale.get())).clamp(-MAX_VALUE, MAX_VALUE)
}

/// Reads the rest of a file of `length` bytes that starts with `version`.
pub(crate) fn read(version: u32, mut reader: impl Read, length: u64) -> Result<Weights, NetworkError> {
    if DIALECTS.contains(&version) {
        return Err(NetworkError::Unsupported(format!("NNUE version {version:#X}")));
    } else if version != VERSION {
        return Err(NetworkError::NotANetwork);
    }
    let shape = Header::read(&mut reader, length)?.shape()?;
    let transformer = read_transformer(&mut reader, shape)?;
    let mut layers = read_layers(&mut reader, shape)?;
    layers.first.suit(&typical_inputs(&transformer));
    Ok(Weights { name: shape.to_string(), transformer, head: Head::Layers(layers) })
}

fn read_transformer(reader: &mut impl Read, shape: Shape) -> io::Result<Transformer> {
    let by_king = shape.features == Features::HalfKp;
    let biases: Vec<i16> = numbers(reader, shape.width, i16::from_le)?;
    let mut transformer = Transformer::new(&biases, by_king)?;
    // HalfKP has no rows for the kings, so theirs stay 0.
    let (buckets, inputs) = if by_king { (Square::COUNT, PIECE_INPUTS) } else { (1, INPUTS) };
    for (bucket, input) in (0..buckets).flat_map(|bucket| (0..inputs).map(move |input| (bucket, input))) {
        fill(reader, &mut transformer.row_mut(bucket, input)[..shape.width], i16::from_le)?;
    }
    Ok(transformer)
}

fn read_layers(reader: &mut impl Read, shape: Shape) -> io::Result<Layers> {
    let ([first_width, second_width], width) = (shape.hidden, shape.width);
    let _hash = numbers(reader, 1, u32::from_le)?;

    let (biases, weights) = read_layer(reader, 2 * width, first_width)?;
    let padded = width.next_multiple_of(Block::LANES);
    let first = Affine::new(2 * padded, &biases, |output, input| {
        let (view, neuron) = (input / padded, input % padded);
        if neuron < width { weights[output][view * width + neuron] } else { 0 }
    });

    let (biases, weights) = read_layer(reader, first_width, second_width)?;
    let second = Affine::new(first.size().outputs, &biases, |output, input| weights[output][input]);

    let (bias, mut weights) = read_layer(reader, second_width, 1)?;
    Ok(Layers { first, second, output_weights: weights.swap_remove(0), output_bias: bias[0] })
}

/// The biases, and each output's weights with their padding.
fn read_layer(reader: &mut impl Read, inputs: usize, outputs: usize) -> io::Result<(Vec<i32>, Vec<Vec<i8>>)> {
    let biases = numbers(reader, outputs, i32::from_le)?;
    let weights = (0..outputs).map(|_| numbers(reader, inputs.next_multiple_of(32), i8::from_le));
    Ok((biases, weights.collect::<io::Result<_>>()?))
}

/// What the first layer reads in the start position.
fn typical_inputs(transformer: &Transformer) -> Vec<u8> {
    let start = Position::startpos();
    let kings = Color::ALL.map(|color| start.king(color).expect("the start position has both kings"));
    let mut accumulators = Accumulators::new(transformer);
    accumulators.update(transformer, &start, kings);
    accumulators.top(transformer, Color::Black).into_iter().flatten().flat_map(Block::clipped).collect()
}

fn numbers<T: Pod>(reader: &mut impl Read, count: usize, from_le: impl Fn(T) -> T) -> io::Result<Vec<T>> {
    let mut values = vec![T::zeroed(); count];
    fill(reader, &mut values, from_le)?;
    Ok(values)
}

fn fill<T: Pod>(reader: &mut impl Read, values: &mut [T], from_le: impl Fn(T) -> T) -> io::Result<()> {
    reader.read_exact(cast_slice_mut(values))?;
    values.iter_mut().for_each(|value| *value = from_le(*value));
    Ok(())
}
