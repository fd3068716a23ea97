//! What every format is read from, and what it gives.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use yomisuji_board::Position;

use super::entry::BookMove;
use super::error::Cause;

/// How many of a file's first bytes are read to tell its format.
const START: u64 = 32;

/// A book of one format, once it has been read.
pub(super) enum Contents {
    Loaded(Box<dyn Entries>),
    Indexed(Box<dyn Index>),
}

/// A book that holds its own moves.
pub(super) trait Entries: Send + Sync + RefUnwindSafe + UnwindSafe {
    /// The moves that it lists for a position, legal or not.
    fn find(&self, position: &Position) -> Vec<BookMove>;
}

/// The way to find moves in a book's bytes, which are kept elsewhere.
pub(super) trait Index: Send + Sync + RefUnwindSafe + UnwindSafe {
    /// The moves that `storage` lists for a position, legal or not.
    fn find(&self, storage: Storage, position: &Position) -> Result<Vec<BookMove>, Cause>;

    fn warning(&self) -> Option<String> {
        None
    }
}

/// A book's bytes in memory. Clones share them.
#[derive(Clone)]
pub(super) struct Bytes(Arc<Vec<u8>>);

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Bytes {
        Bytes(Arc::new(bytes))
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

/// The bytes of a book, in a file or in memory.
pub(super) struct Storage {
    reader: BufReader<Box<dyn Stream>>,
    len: u64,
}

impl Storage {
    pub(super) fn new(mut stream: impl Read + Seek + 'static) -> Result<Storage, Cause> {
        let len = stream.seek(SeekFrom::End(0))?;
        Ok(Storage { reader: BufReader::new(Box::new(stream)), len })
    }

    pub(super) fn in_memory(bytes: &Bytes) -> Result<Storage, Cause> {
        Storage::new(Cursor::new(bytes.clone()))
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
