//! Recognising the architecture of one of YaneuraOu's files, which does not state it.
//!
//! The size decides, and the hashes settle ties. They cannot decide alone: old files have wrong ones.

use std::fmt;
use std::io::Read;

use super::numbers;
use crate::NetworkError;
use crate::features::{INPUTS, PIECE_INPUTS};
use crate::layers::MAX_HIDDEN;

const MAX_WIDTH: usize = 4096;
const MAX_DESCRIPTION: u32 = 4096;
/// The version, the file's hash, the description's length and the transformer's hash.
const FIXED_FIELDS: u64 = 16;
const SFNN_TRANSFORMER: u32 = 0x5F13_4AB8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Features {
    Kp,
    HalfKp,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) features: Features,
    pub(super) width: usize,
    pub(super) hidden: [usize; 2],
}

impl Shape {
    /// Every supported transformer, with the smallest head.
    fn transformers() -> impl Iterator<Item = Shape> {
        let widths = (16..=MAX_WIDTH).step_by(16);
        widths.flat_map(|width| {
            [Features::Kp, Features::HalfKp].map(|features| Shape { features, width, hidden: [4; 2] })
        })
    }

    /// This transformer with every supported head.
    fn heads(self) -> impl Iterator<Item = Shape> {
        let widths = || (4..=MAX_HIDDEN).step_by(4);
        widths().flat_map(move |first| widths().map(move |second| Shape { hidden: [first, second], ..self }))
    }

    /// The bytes that follow the transformer's hash.
    fn body(self) -> u64 {
        let rows = if self.features == Features::Kp { INPUTS } else { 81 * PIECE_INPUTS };
        let layer = |inputs: usize, outputs: usize| outputs * (4 + inputs.next_multiple_of(32));
        let [first, second] = self.hidden;
        let head = 4 + layer(2 * self.width, first) + layer(first, second) + layer(second, 1);
        (2 * self.width * (1 + rows) + head) as u64
    }

    fn transformer_hash(self) -> u32 {
        (if self.features == Features::Kp { 0x3F57_17FF } else { 0x5D69_D5B8 }) ^ (2 * self.width as u32)
    }

    fn file_hash(self) -> u32 {
        let affine = |hash: u32, outputs: usize| (0xCC03_DAE4 + outputs as u32) ^ hash.rotate_right(1);
        let hidden = |hash: u32, outputs: usize| affine(hash, outputs).wrapping_add(0x538D_24C7);
        let start = 0xEC42_E90D ^ (2 * self.width as u32);
        self.transformer_hash() ^ affine(self.hidden.into_iter().fold(start, hidden), 1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let features = if self.features == Features::Kp { "K-P" } else { "HalfKP" };
        write!(f, "{features} {}x2-{}-{}", self.width, self.hidden[0], self.hidden[1])
    }
}

pub(super) struct Header {
    file_hash: u32,
    transformer_hash: u32,
    /// The bytes that follow it.
    body: u64,
}

impl Header {
    /// Reads from after the version to the transformer's hash.
    pub(super) fn read(reader: &mut impl Read, length: u64) -> Result<Header, NetworkError> {
        let cut_short = || NetworkError::Damaged("it ends inside its header".into());
        let rest = length.checked_sub(FIXED_FIELDS).ok_or_else(cut_short)?;
        let fields = numbers(reader, 2, u32::from_le)?;
        let (file_hash, described) = (fields[0], fields[1]);
        if described > MAX_DESCRIPTION {
            let cause =
                format!("its description claims {described} bytes, and the limit is {MAX_DESCRIPTION}");
            return Err(NetworkError::Damaged(cause));
        }
        let body = rest.checked_sub(described.into()).ok_or_else(cut_short)?;
        let description = numbers(reader, described as usize, u8::from_le)?;
        if ["fv_scale=", "qa="].iter().any(|key| String::from_utf8_lossy(&description).contains(key)) {
            return Err(NetworkError::Unsupported("its description sets a scale of its own".into()));
        }
        Ok(Header { file_hash, transformer_hash: numbers(reader, 1, u32::from_le)?[0], body })
    }

    pub(super) fn shape(&self) -> Result<Shape, NetworkError> {
        if self.transformer_hash == SFNN_TRANSFORMER {
            return Err(NetworkError::Unsupported("SFNN; only K-P and HalfKP are read".into()));
        }
        let named = Shape::transformers().find(|shape| shape.transformer_hash() == self.transformer_hash);
        let promised: Vec<Shape> = named
            .into_iter()
            .flat_map(Shape::heads)
            .filter(|shape| shape.file_hash() == self.file_hash)
            .collect();
        if let Some(&shape) = promised.iter().min_by_key(|shape| shape.body().abs_diff(self.body)) {
            return self.confirm(shape);
        }

        let transformers = Shape::transformers().filter(|shape| shape.width.is_multiple_of(32));
        let customary =
            |shape: &Shape| shape.hidden.iter().all(|&width| width >= 8 && width.is_power_of_two());
        let mut fitting =
            transformers.flat_map(Shape::heads).filter(|shape| shape.body() == self.body && customary(shape));
        match (fitting.next(), fitting.next()) {
            (Some(shape), None) => Ok(shape),
            _ => Err(NetworkError::Unsupported(
                "neither its hashes nor its size are those of K-P or HalfKP".into(),
            )),
        }
    }

    fn confirm(&self, shape: Shape) -> Result<Shape, NetworkError> {
        if shape.body() == self.body {
            return Ok(shape);
        }
        let (needed, held) = (shape.body(), self.body);
        Err(NetworkError::Damaged(format!(
            "its header promises {shape}, of {needed} bytes, but {held} follow"
        )))
    }
}
