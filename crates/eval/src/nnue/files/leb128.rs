//! Blocks of signed LEB128 numbers: a magic text, the length in bytes, and then seven bits to a byte.
//!
//! A network has a hundred million of them, nearly all of one byte, so runs of those are decoded as vectors.

use std::io::{self, Read, Seek, SeekFrom, Take};

use super::header::read_word;
use crate::NetworkError::{self, Damaged, Unsupported};
use crate::{Damage, Limitation};

const MAGIC: &[u8; 17] = b"COMPRESSED_LEB128";
/// The bit that says that another byte follows.
const MORE: u8 = 0x80;
/// The most bytes that a number of 16 bits takes.
const MAX_BYTES: usize = 3;
const RUN: usize = 16;
const BUFFER: usize = 1 << 17;

/// Whether a block starts here. The reader stays where it is.
pub(super) fn is_next(reader: &mut (impl Read + Seek)) -> io::Result<bool> {
    let mut start = Vec::new();
    reader.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    reader.seek_relative(-(start.len() as i64))?;
    Ok(start == MAGIC)
}

/// Where a block is, and how many numbers it has.
pub(super) struct Compressed {
    start: u64,
    bytes: u32,
    pub(super) count: usize,
}

impl Compressed {
    /// Passes over a block and counts its numbers, in a file that ends at `end`.
    pub(super) fn skim(reader: &mut (impl Read + Seek), end: u64) -> Result<Compressed, NetworkError> {
        let start = reader.stream_position()? + MAGIC.len() as u64 + 4;
        if start > end {
            return Err(Damaged(Damage::CutShort));
        } else if !is_next(reader)? {
            return Err(Unsupported(Limitation::NoWeightsBlock));
        }
        reader.seek_relative(MAGIC.len() as i64)?;
        let bytes = read_word(reader)?;
        if u64::from(bytes) > end - start {
            return Err(Damaged(Damage::MissingBytes(u64::from(bytes) - (end - start))));
        }
        let (mut buffer, mut count) = (vec![0; BUFFER.min(bytes as usize)], 0);
        for done in (0..bytes as usize).step_by(BUFFER) {
            let chunk = &mut buffer[..BUFFER.min(bytes as usize - done)];
            reader.read_exact(chunk)?;
            let ends =
                |run: &[u8]| usize::from(run.iter().fold(0, |ends, byte| ends + u8::from(byte & MORE == 0)));
            count += chunk.chunks(128).map(ends).sum::<usize>();
        }
        Ok(Compressed { start, bytes, count })
    }

    pub(super) fn decoder<R: Read + Seek>(&self, mut reader: R) -> io::Result<Decoder<R>> {
        reader.seek(SeekFrom::Start(self.start))?;
        Ok(Decoder { reader: reader.take(self.bytes.into()), buffer: Vec::new(), at: 0 })
    }
}

pub(super) struct Decoder<R> {
    reader: Take<R>,
    buffer: Vec<u8>,
    /// The next byte of the buffer.
    at: usize,
}

impl<R: Read> Decoder<R> {
    /// Decodes the next numbers.
    pub(super) fn fill(&mut self, mut numbers: &mut [i16]) -> Result<(), NetworkError> {
        if self.buffer.len() - self.at < MAX_BYTES * numbers.len() {
            self.buffer.drain(..std::mem::take(&mut self.at));
            (&mut self.reader)
                .take((BUFFER + MAX_BYTES * numbers.len()) as u64)
                .read_to_end(&mut self.buffer)?;
        }
        let mut bytes = &self.buffer[self.at..];
        while !numbers.is_empty() {
            if let (Some(run), Some(slots)) = (bytes.first_chunk(), numbers.first_chunk_mut()) {
                let short = decode_run(run, slots);
                if short == RUN {
                    (bytes, numbers) = (&bytes[RUN..], &mut numbers[RUN..]);
                    continue;
                }
                (bytes, numbers) = (&bytes[short..], &mut numbers[short..]);
            }
            (numbers[0], bytes) = decode(bytes).ok_or(Damaged(Damage::LongWeight))?;
            numbers = &mut numbers[1..];
        }
        self.at = self.buffer.len() - bytes.len();
        Ok(())
    }
}

/// Decodes each byte as a number of its own, and returns how many of the first bytes really were one.
#[inline(always)]
fn decode_run(bytes: &[u8; RUN], numbers: &mut [i16; RUN]) -> usize {
    *numbers = bytes.map(|byte| (i16::from(byte) << 9) >> 9);
    (u128::from_le_bytes(*bytes) & u128::from_le_bytes([MORE; RUN])).trailing_zeros() as usize / 8
}

/// One number, wrapped to 16 bits, and the bytes after it.
fn decode(bytes: &[u8]) -> Option<(i16, &[u8])> {
    let (own, rest) = bytes.split_at(1 + bytes.iter().take(MAX_BYTES).position(|byte| byte & MORE == 0)?);
    let (bits, spare) =
        (own.iter().rev().fold(0, |bits, byte| bits << 7 | i32::from(byte & !MORE)), 32 - 7 * own.len());
    Some((((bits << spare) >> spare) as i16, rest))
}
