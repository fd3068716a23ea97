//! The files beside a network.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use yomisuji_platform::FileStamp;

use crate::SettingsError;

#[derive(Clone, Copy)]
pub(crate) enum Folder<'a> {
    Disk(&'a Path),
    /// The name and the bytes of each file.
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Folder<'a> {
    pub(crate) fn name(self) -> String {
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

    /// The bytes of a file, if it is there. A file of more than `limit` bytes is an error.
    pub(super) fn read(self, name: &str, limit: usize) -> Result<Option<Cow<'a, [u8]>>, SettingsError> {
        let bytes = match self {
            _ if !self.has(name) => None,
            Folder::Disk(path) => {
                let bytes = read_start(&path.join(name), limit + 1);
                Some(bytes.map_err(|cause| SettingsError::Unreadable(name.into(), cause))?.into())
            }
            Folder::Memory(files) => {
                files.iter().find(|file| file.0 == name).map(|file| Cow::Borrowed(file.1))
            }
        };
        match bytes {
            Some(bytes) if bytes.len() > limit => Err(SettingsError::TooLong(name.into(), limit)),
            bytes => Ok(bytes),
        }
    }
}

fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
