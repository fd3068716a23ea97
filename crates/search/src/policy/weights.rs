//! The built-in weights, and their file: a magic number, a version, and a signed byte for each feature.

use super::{CLASSES, FEATURES, ROW, UNIT};

const HEADER: &[u8; 12] = b"YOMIPLCY\x01\0\0\0";
/// A file of another length does not compile.
const FILE: &[u8; HEADER.len() + FEATURES] = include_bytes!("../../policy/yomisuji.policy");

pub(super) static WEIGHTS: &[[u8; ROW]; CLASSES] = {
    let (header, weights) = FILE.split_at(HEADER.len());
    assert!(matches!(header.first_chunk(), Some(HEADER)), "the policy's file is of another version");
    weights.as_chunks().0.first_chunk().expect("its type has the length")
};

/// The bytes of a `.policy` file. `weights` holds one weight for each of the [`FEATURES`], in log-odds.
pub fn to_bytes(weights: &[f32]) -> Vec<u8> {
    let bytes = weights.iter().map(|weight| ((weight * UNIT as f32).round() as i8).cast_unsigned());
    HEADER.iter().copied().chain(bytes).collect()
}
