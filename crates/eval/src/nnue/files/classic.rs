//! The classic files, such as K-P and HalfKP: plain 16-bit rows and one layer stack.
//!
//! The size decides the architecture, and the hashes settle ties. They cannot decide alone: real files have
//! wrong ones.

use std::io::Read;

use bytemuck::cast_slice_mut;

use super::header::{Header, SFNN_TRANSFORMER, read_bytes};
use super::settings::Report;
use super::shape::{MAX_WIDTH, Shape};
use crate::NetworkError::{self, Damaged, Unsupported};
use crate::nnue::features::FeatureSet;
use crate::nnue::layers::{Family, MAX_HIDDEN};
use crate::nnue::stacks::{Selector, StackRule};
use crate::nnue::weights::{Head, Weights};
use crate::{Damage, Limitation, NetworkWarning};

/// The widths of hidden layers that a file's size alone may suggest, when no hash confirms them.
const CUSTOMARY: [usize; 6] = [8, 16, 32, 64, 96, 128];

pub(super) fn read(
    reader: &mut impl Read,
    header: &Header,
    report: &mut Report,
) -> Result<Weights, NetworkError> {
    if header.sets_a_scale() {
        return Err(Unsupported(Limitation::OwnScale));
    }
    let shape = recognize(header)?;
    if (transformer_hash(shape), file_hash(shape)) != (header.transformer_hash, header.file_hash) {
        report.warnings.push(NetworkWarning::Hashes(shape.to_string()));
    }
    report.warnings.extend(header.check_description(shape.features.stored_rows(), shape.width));

    let mut read_row = |row: &mut [i16]| {
        reader.read_exact(cast_slice_mut(row))?;
        row.iter_mut().for_each(|weight| *weight = i16::from_le(*weight));
        Ok(())
    };
    let mut biases = vec![0; shape.width];
    read_row(&mut biases)?;
    let transformer = shape.transformer(&biases, read_row)?;
    let stack = shape.stack(&read_bytes(reader, shape.stack_bytes())?);
    let head = Head::Stacks(vec![stack], Selector::new(StackRule::SINGLE, None));
    Ok(Weights { name: shape.to_string(), transformer, head })
}

fn recognize(header: &Header) -> Result<Shape, NetworkError> {
    let named = transformers().find(|&shape| transformer_hash(shape) == header.transformer_hash);
    let promised = named.into_iter().flat_map(heads).filter(|&shape| file_hash(shape) == header.file_hash);
    let promised = promised.min_by_key(|&shape| body(shape).abs_diff(header.body));
    if promised.is_none() && header.transformer_hash == SFNN_TRANSFORMER {
        return Err(Damaged(Damage::NotCompressed));
    }
    let fitting =
        promised.filter(|&shape| body(shape) == header.body).or_else(|| by_size(header.body, named));
    // A file that has lost its end could pass for one with smaller layers.
    let is_cut = |shape: Shape| {
        promised.is_some_and(|whole| {
            Shape { hidden: shape.hidden, ..whole } == shape && body(shape) < body(whole)
        })
    };
    match (fitting.filter(|&shape| !is_cut(shape)), promised) {
        (Some(shape), _) => Ok(shape),
        (None, Some(shape)) => Err(Damaged(Damage::Size {
            architecture: shape.to_string(),
            promised: body(shape),
            found: header.body,
        })),
        (None, None) if header.description.contains("HalfKPE9") => Err(Unsupported(Limitation::HalfKpe9)),
        (None, None) => Err(Unsupported(Limitation::UnknownArchitecture)),
    }
}

/// The one customary shape of this size, with the features of K-P, HalfKP or the transformer that is `named`.
fn by_size(size: u64, named: Option<Shape>) -> Option<Shape> {
    let features =
        [FeatureSet::KP, FeatureSet::HALF_KP, named.map_or(FeatureSet::KP, |shape| shape.features)];
    let likely =
        transformers().filter(|shape| shape.width.is_multiple_of(32) && features.contains(&shape.features));
    let shapes = likely.flat_map(|shape| {
        CUSTOMARY
            .into_iter()
            .flat_map(move |first| CUSTOMARY.map(|second| Shape { hidden: [first, second], ..shape }))
    });
    let mut fitting = shapes.filter(|&shape| body(shape) == size);
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Every supported transformer, with the smallest head.
fn transformers() -> impl Iterator<Item = Shape> {
    (16..=MAX_WIDTH).step_by(16).flat_map(|width| {
        FeatureSet::ALL.map(|features| Shape { family: Family::Classic, features, width, hidden: [4; 2] })
    })
}

/// This transformer with every supported head.
fn heads(shape: Shape) -> impl Iterator<Item = Shape> {
    let widths = || (4..=MAX_HIDDEN).step_by(4);
    widths().flat_map(move |first| widths().map(move |second| Shape { hidden: [first, second], ..shape }))
}

/// The bytes that follow the transformer's hash.
fn body(shape: Shape) -> u64 {
    2 * shape.width as u64 * (1 + shape.features.stored_rows() as u64) + shape.stack_bytes() as u64
}

fn transformer_hash(shape: Shape) -> u32 {
    shape.features.hash ^ (2 * shape.width as u32)
}

fn file_hash(shape: Shape) -> u32 {
    let affine = |hash: u32, outputs: usize| (0xCC03_DAE4 + outputs as u32) ^ hash.rotate_right(1);
    let hidden = |hash: u32, outputs: usize| affine(hash, outputs).wrapping_add(0x538D_24C7);
    let start = 0xEC42_E90D ^ (2 * shape.width as u32);
    transformer_hash(shape) ^ affine(shape.hidden.into_iter().fold(start, hidden), 1)
}
