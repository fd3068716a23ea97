//! The start of a file. Its hashes and description are only hints: YaneuraOu does not insist on them, and some
//! trainers write the same ones for every shape.

use std::io::{self, Read};

use crate::NetworkError::{self, Damaged};
use crate::{Damage, NetworkWarning};

pub(crate) const MAX_DESCRIPTION: u32 = 4096;
/// The bytes of the version, the file's hash, the description's length and the transformer's hash.
const FIXED_FIELDS: u64 = 16;
/// The transformer's hash in every SFNN file.
pub(super) const SFNN_TRANSFORMER: u32 = 0x5F13_4AB8;

pub(super) struct Header {
    pub(super) file_hash: u32,
    pub(super) description: String,
    pub(super) transformer_hash: u32,
    /// The number of bytes after the header.
    pub(super) body: u64,
}

impl Header {
    /// Reads from after the version to the transformer's hash.
    pub(super) fn read(reader: &mut impl Read, length: u64) -> Result<Header, NetworkError> {
        let rest = length.checked_sub(FIXED_FIELDS).ok_or(Damaged(Damage::CutShort))?;
        let (file_hash, described) = (read_word(reader)?, read_word(reader)?);
        if described > MAX_DESCRIPTION {
            return Err(Damaged(Damage::LongDescription(described)));
        }
        let body = rest.checked_sub(described.into()).ok_or(Damaged(Damage::CutShort))?;
        let description = String::from_utf8_lossy(&read_bytes(reader, described as usize)?).into_owned();
        Ok(Header { file_hash, description, transformer_hash: read_word(reader)?, body })
    }

    /// The number that follows `key` in the description.
    pub(super) fn number_after(&self, key: &str) -> Option<usize> {
        let (_, rest) = self.description.split_once(key)?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// Whether the description has the keys by which another program's dialect changes the arithmetic.
    pub(super) fn sets_a_scale(&self) -> bool {
        ["fv_scale=", "qa="].iter().any(|key| self.description.contains(key))
    }

    /// A warning, if the description has a transformer with other `rows` or another `width`.
    pub(super) fn check_description(&self, rows: usize, width: usize) -> Option<NetworkWarning> {
        let described = (self.number_after("[")?, self.number_after("->")?);
        let name = |(rows, width)| format!("{rows}->{width}x2");
        (described != (rows, width))
            .then(|| NetworkWarning::Transformer { described: name(described), found: name((rows, width)) })
    }
}

pub(super) fn read_word(reader: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    reader.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

pub(super) fn read_bytes(reader: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = bytemuck::try_zeroed_vec(count).map_err(|()| io::ErrorKind::OutOfMemory)?;
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The signed 32-bit numbers of `bytes`.
pub(super) fn integers(bytes: &[u8]) -> Vec<i32> {
    bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect()
}
