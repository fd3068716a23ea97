//! What every format is read from, and what it gives.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use yomisuji_board::Position;

use super::entry::BookMove;
use super::error::Cause;

/// Enough to tell a format by.
const START: u64 = 32;

/// A book of one format.
pub(super) trait Entries: Send {
    /// The moves that it lists for a position, legal or not.
    fn find(&mut self, position: &Position) -> Result<Vec<BookMove>, Cause>;

    fn warning(&self) -> Option<String> {
        None
    }
}

trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// The bytes of a book, in a file or in memory.
pub(super) struct Storage {
    reader: BufReader<Box<dyn Stream>>,
    len: u64,
}

impl Storage {
    pub(super) fn new(mut stream: impl Read + Seek + Send + 'static) -> Result<Storage, Cause> {
        let len = stream.seek(SeekFrom::End(0))?;
        Ok(Storage { reader: BufReader::new(Box::new(stream)), len })
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn seek(&mut self, offset: u64) -> io::Result<()> {
        self.reader.seek(SeekFrom::Start(offset)).map(drop)
    }

    pub(super) fn reader(&mut self) -> &mut dyn BufRead {
        &mut self.reader
    }

    pub(super) fn read_at(&mut self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len as usize)?;
        bytes.resize(len as usize, 0);
        self.seek(offset)?;
        self.reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub(super) fn start(&mut self) -> io::Result<Vec<u8>> {
        self.read_at(0, self.len.min(START))
    }

    /// Every byte, for a format that is kept in memory.
    pub(super) fn all(mut self, format: &'static str, limit: u64) -> Result<Vec<u8>, Cause> {
        if self.len > limit { Err(Cause::TooLarge { format, limit }) } else { Ok(self.read_at(0, self.len)?) }
    }
}

/// The `N` bytes of a record that start at `offset`.
pub(super) fn field<const N: usize>(record: &[u8], offset: usize) -> [u8; N] {
    *record[offset..].first_chunk().expect("the record holds the field")
}
