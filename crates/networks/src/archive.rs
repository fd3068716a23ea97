//! Reading 7z and zip archives into memory. No name in an archive is ever used as a path.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::Path;

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;

use crate::{ArchiveError, Error, MAX_BYTES};

const SEVEN_Z: &[u8] = b"7z\xBC\xAF\x27\x1C";
const ZIP: &[u8] = b"PK";

/// A file's name and its bytes.
pub(crate) type File = (String, Vec<u8>);

pub(crate) fn is_archive(start: &[u8]) -> bool {
    start.starts_with(SEVEN_Z) || start.starts_with(ZIP)
}

pub(crate) fn is_archive_file(path: &Path) -> std::io::Result<bool> {
    Ok(is_archive(&read_at_most(std::fs::File::open(path)?, SEVEN_Z.len() as u64)?))
}

pub(crate) struct Archive<'a> {
    reader: Reader<'a>,
    /// The name and the unpacked size of each entry.
    entries: Vec<(String, u64)>,
}

enum Reader<'a> {
    SevenZ(Box<ArchiveReader<Cursor<&'a [u8]>>>),
    Zip(ZipArchive<Cursor<&'a [u8]>>),
}

impl<'a> Archive<'a> {
    /// Reads the list of entries, and refuses an archive that is too large or not honest.
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Archive<'a>, Error> {
        let archive = if bytes.starts_with(SEVEN_Z) {
            let most_kib = (MAX_BYTES >> 10) as usize;
            let reader =
                ArchiveReader::new_with_memory_limit(Cursor::new(bytes), Password::empty(), most_kib);
            let reader = Box::new(reader.map_err(unreadable)?);
            let entries = reader.archive().files.iter().map(|file| (with_slashes(&file.name), file.size));
            Archive { entries: entries.collect(), reader: Reader::SevenZ(reader) }
        } else {
            let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
            let count = zip.len();
            let entry = |index| {
                let file = zip.by_index_raw(index)?;
                Ok((with_slashes(&file.name()?), file.size()))
            };
            let entries: zip::result::ZipResult<_> = (0..count).map(entry).collect();
            Archive { entries: entries.map_err(unreadable)?, reader: Reader::Zip(zip) }
        };
        if let Some(name) = archive.names().find(|name| escapes(name)) {
            return Err(ArchiveError::Escapes(name.escape_debug().to_string()).into());
        }
        if archive.entries.iter().map(|&(_, size)| u128::from(size)).sum::<u128>() > MAX_BYTES.into() {
            return Err(Error::TooLarge);
        }
        Ok(archive)
    }

    /// The entries' names, with `/` between folders.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// Unpacks those of `names` that are there. It takes one pass, since a 7z archive is usually one solid stream.
    pub(crate) fn unpack(&mut self, names: &[String]) -> Result<Vec<File>, Error> {
        let wanted =
            Vec::from_iter(self.entries.iter().enumerate().filter(|(_, entry)| names.contains(&entry.0)));
        let mut files = Vec::new();
        match &mut self.reader {
            _ if wanted.is_empty() => {}
            Reader::SevenZ(reader) => reader
                .for_each_entries_with_decision(|entry, stream| {
                    let name = with_slashes(&entry.name);
                    if names.contains(&name) {
                        files.push((name, read_at_most(stream, entry.size)?));
                    }
                    Ok(EntryDecision::Continue)
                })
                .map_err(unreadable)?,
            Reader::Zip(zip) => {
                for (index, (name, size)) in wanted {
                    // One byte more takes the reader to the end, where it checks the CRC.
                    let bytes = read_at_most(zip.by_index(index).map_err(unreadable)?, size + 1);
                    let bytes = bytes.map_err(unreadable)?;
                    if bytes.len() as u64 != *size {
                        return Err(unreadable("a file is not of the stated size"));
                    }
                    files.push((name.clone(), bytes));
                }
            }
        }
        Ok(files)
    }
}

pub(crate) fn read_at_most(reader: impl Read, most: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Some Windows programs write `\` between folders.
fn with_slashes(name: &str) -> String {
    name.replace('\\', "/")
}

fn escapes(name: &str) -> bool {
    name.starts_with('/') || name.split('/').any(|part| part == "..")
}

fn unreadable(cause: impl Display) -> Error {
    ArchiveError::Unreadable(cause.to_string()).into()
}
