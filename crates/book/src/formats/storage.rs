//! The bytes that every format is read from.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use yomisuji_platform::FileStamp;

use crate::{BookFormat, Cause};

/// How many of a file's first bytes are read to tell its format.
const START: u64 = 32;

trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

/// The bytes of a book, in a file or in memory.
pub(crate) struct Storage<'a> {
    reader: BufReader<Box<dyn Stream + 'a>>,
    len: u64,
    /// Where the reader stands, if `read_at` was the last to move it. A read from there can use what is buffered.
    after_read: Option<u64>,
}

impl<'a> Storage<'a> {
    pub(crate) fn new(mut stream: impl Read + Seek + 'a) -> Result<Storage<'a>, Cause> {
        let len = stream.seek(SeekFrom::End(0))?;
        Ok(Storage { reader: BufReader::new(Box::new(stream)), len, after_read: None })
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn seek(&mut self, offset: u64) -> io::Result<()> {
        self.after_read = None;
        self.reader.seek(SeekFrom::Start(offset)).map(drop)
    }

    pub(crate) fn reader(&mut self) -> &mut dyn BufRead {
        self.after_read = None;
        &mut self.reader
    }

    pub(crate) fn read_at(&mut self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len as usize)?;
        bytes.resize(len as usize, 0);
        if self.after_read.take() != Some(offset) {
            self.seek(offset)?;
        }
        self.reader.read_exact(&mut bytes)?;
        self.after_read = Some(offset + len);
        Ok(bytes)
    }

    pub(crate) fn start(&mut self) -> io::Result<Vec<u8>> {
        self.read_at(0, self.len.min(START))
    }

    /// Every byte, for a format that is kept in memory.
    pub(crate) fn all(mut self, format: BookFormat, limit: u64) -> Result<Vec<u8>, Cause> {
        if self.len > limit { Err(Cause::TooLarge(format, limit)) } else { Ok(self.read_at(0, self.len)?) }
    }
}

/// The `N` bytes of a record that start at `offset`.
pub(crate) fn field<const N: usize>(record: &[u8], offset: usize) -> [u8; N] {
    *record[offset..].first_chunk().expect("the record holds the field")
}

/// Opens the file for `read` alone, since an open file would stop a program on Windows from saving it. What `read`
/// finds counts only if the file is the same before and after: an offset in one version means nothing in another.
pub(crate) fn read_unchanged<T>(
    file: &FileStamp,
    read: impl FnOnce(Storage) -> Result<T, Cause>,
) -> Result<T, Cause> {
    let check = || if file.is_outdated() { Err(Cause::Changed) } else { Ok(()) };
    check()?;
    let result = File::open(file.path()).map_err(Cause::from).and_then(Storage::new).and_then(read);
    check().and(result)
}
