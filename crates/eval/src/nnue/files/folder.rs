//! The files beside a network.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use yomisuji_platform::FileStamp;

use crate::NetworkError;

#[derive(Clone, Copy)]
pub(crate) enum Folder<'a> {
    Disk(&'a Path),
    /// The name and the bytes of each file.
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Folder<'a> {
    pub(super) fn name(self) -> String {
        let Folder::Disk(path) = self else { return String::new() };
        let path = std::path::absolute(path.join(".")).unwrap_or_default();
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn has(self, name: &str) -> bool {
        match self {
            Folder::Disk(path) => path.join(name).is_file(),
            Folder::Memory(files) => files.iter().any(|file| file.0 == name),
        }
    }

    /// The stamp of a file on disk, whether or not it is there.
    pub(super) fn stamp(self, name: &str) -> Option<FileStamp> {
        let Folder::Disk(path) = self else { return None };
        Some(FileStamp::new(&path.join(name)))
    }

    /// The bytes of a file, if it is there. It may have up to `limit`.
    pub(super) fn read(self, name: &str, limit: usize) -> Result<Option<Cow<'a, [u8]>>, NetworkError> {
        let failed = |cause: &dyn std::fmt::Display| {
            NetworkError::Settings(format!("{}: {cause}", name.escape_default()))
        };
        let bytes = match self {
            _ if !self.has(name) => None,
            Folder::Disk(path) => {
                Some(read_start(&path.join(name), limit + 1).map_err(|error| failed(&error))?.into())
            }
            Folder::Memory(files) => {
                files.iter().find(|file| file.0 == name).map(|file| Cow::Borrowed(file.1))
            }
        };
        match bytes {
            Some(bytes) if bytes.len() > limit => {
                Err(failed(&format_args!("it has more than {limit} bytes")))
            }
            bytes => Ok(bytes),
        }
    }
}

fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
