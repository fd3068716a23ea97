//! The network file. `docs/training.md` gives its layout.

use std::io::Read;

use yomisuji_board::Piece;

use super::parameters::check_width;
use super::{ATTACK_INPUTS, ATTACK_WIDTH, Factor, NEIGHBOUR_INPUTS, Parameters};
use crate::NetworkError::{self, Damaged, Unsupported};
use crate::{Damage, Limitation};

pub(crate) const MAGIC: [u8; 4] = *b"YNN\x1A";
/// A network is written as the lowest version that holds it, so that the most releases read it.
const PLAIN_VERSION: u32 = 1;
const ATTACK_VERSION: u32 = 2;
const NEIGHBOUR_VERSION: u32 = 3;
/// The number of the only kind of output layer, which is a weighted sum of clipped squares.
const SQUARED_HEAD: u32 = 0;
/// Each row is stored as bytes and the worth of one step. With a step that suits each row, a byte loses
/// less than the engine's own rounding does.
const STEPS: f32 = 127.0;

impl Parameters {
    /// The most bytes that a network's file may have.
    pub const MAX_BYTES: u64 = 128 << 20;

    /// The bytes of the network's file, which rounds the factors' weights to 1/254 of the range of their row.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let version = match (self.attacks(), self.neighbours()) {
            (_, Some(_)) => NEIGHBOUR_VERSION,
            (Some(_), None) => ATTACK_VERSION,
            (None, None) => PLAIN_VERSION,
        };
        let header = [version, self.width() as u32, SQUARED_HEAD, self.tables.len() as u32];
        bytes.extend(header.map(u32::to_le_bytes).as_flattened());
        let floats = [&[self.scale(), self.output_bias()], self.biases(), self.output_weights()].concat();
        bytes.extend(floats.into_iter().flat_map(f32::to_le_bytes));
        for (factor, table) in &self.tables {
            bytes.extend((*factor as u32).to_le_bytes());
            write_rows(table, self.width(), &mut bytes);
        }
        write_rows(self.attacks().unwrap_or_default(), ATTACK_WIDTH, &mut bytes);
        write_rows(self.neighbours().unwrap_or_default(), Piece::SLOTS, &mut bytes);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a network's file.
    ///
    /// # Errors
    /// If the bytes are not such a file, are damaged, or need a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Parameters, NetworkError> {
        let mut fields = Fields::checked(bytes)?;
        let version = fields.word()?;
        if !(PLAIN_VERSION..=NEIGHBOUR_VERSION).contains(&version) {
            return Err(Unsupported(Limitation::NewerVersion(version)));
        }
        let width = check_width(fields.word()? as usize)?;
        let (head, factors) = (fields.word()?, fields.word()?);
        if head != SQUARED_HEAD {
            return Err(Unsupported(Limitation::NewerHead(head)));
        }
        let (scale, output_bias) = (fields.float()?, fields.float()?);
        let (biases, output_weights) = (fields.floats(width)?, fields.floats(2 * width)?);
        let tables = (0..factors).map(|_| fields.table(width)).collect::<Result<_, _>>()?;
        let attacks =
            (version >= ATTACK_VERSION).then(|| fields.rows(2 * ATTACK_INPUTS, ATTACK_WIDTH)).transpose()?;
        let neighbours = (version >= NEIGHBOUR_VERSION)
            .then(|| fields.rows(NEIGHBOUR_INPUTS / Piece::SLOTS, Piece::SLOTS))
            .transpose()?;
        if !fields.0.is_empty() {
            return Err(Damaged(Damage::TrailingBytes));
        }
        let mut parameters = Parameters::new(tables, biases, output_weights, output_bias, scale)?;
        if let Some(table) = attacks {
            parameters = parameters.with_attacks(table)?;
        }
        match neighbours {
            Some(table) => parameters.with_neighbours(table),
            None => Ok(parameters),
        }
    }
}

fn write_rows(table: &[f32], width: usize, bytes: &mut Vec<u8>) {
    for row in table.chunks(width) {
        let step = row.iter().fold(0.0, |most: f32, weight| most.max(weight.abs())) / STEPS;
        bytes.extend(step.to_le_bytes());
        bytes.extend(row.iter().map(|weight| ((weight / step).round() as i8).cast_unsigned()));
    }
}

/// Reads the rest of a file of `length` bytes, after its magic number.
pub(crate) fn read(reader: impl Read, length: u64) -> Result<Parameters, NetworkError> {
    if length > Parameters::MAX_BYTES {
        return Err(Unsupported(Limitation::TooLarge(Parameters::MAX_BYTES >> 20)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    MAGIC.chain(reader).take(length).read_to_end(&mut bytes)?;
    Parameters::from_bytes(&bytes)
}

/// The bytes of a file that are left to read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    /// The fields between the magic number and the checksum, if those two are right.
    fn checked(bytes: &'a [u8]) -> Result<Fields<'a>, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(NetworkError::NotANetwork);
        }
        let (body, &checksum) = bytes.split_last_chunk().ok_or(Damaged(Damage::CutShort))?;
        if crc32fast::hash(body) != u32::from_le_bytes(checksum) {
            return Err(Damaged(Damage::Checksum));
        }
        let mut fields = Fields(body);
        fields.bytes(MAGIC.len())?;
        Ok(fields)
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..count).ok_or(Damaged(Damage::CutShort))
    }

    fn word(&mut self) -> Result<u32, NetworkError> {
        Ok(u32::from_le(bytemuck::pod_read_unaligned(self.bytes(4)?)))
    }

    fn float(&mut self) -> Result<f32, NetworkError> {
        self.word().map(f32::from_bits)
    }

    fn floats(&mut self, count: usize) -> Result<Vec<f32>, NetworkError> {
        (0..count).map(|_| self.float()).collect()
    }

    fn table(&mut self, width: usize) -> Result<(Factor, Vec<f32>), NetworkError> {
        let number = self.word()?;
        let factor = Factor::ALL.iter().find(|&&factor| factor as u32 == number);
        let &factor = factor.ok_or(Unsupported(Limitation::NewerFactor(number)))?;
        Ok((factor, self.rows(factor.rows(), width)?))
    }

    fn rows(&mut self, count: usize, width: usize) -> Result<Vec<f32>, NetworkError> {
        let mut table = Vec::with_capacity(count * width);
        for _ in 0..count {
            let step = self.float()?;
            table.extend(self.bytes(width)?.iter().map(|byte| f32::from(byte.cast_signed()) * step));
        }
        Ok(table)
    }
}
