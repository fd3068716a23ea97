//! The files beside a network.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use yomisuji_platform::FileStamp;

use crate::SettingsError;

#[derive(Clone, Copy)]
pub(crate) enum Folder<'a> {
    Disk(&'a Path),
    /// The name and the bytes of each file.
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl Folder<'_> {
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

    /// The bytes of a file, if it is there. A file of more than `limit` bytes is an error.
    pub(super) fn read(self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, SettingsError> {
        let mut bytes = Vec::new();
        match self {
            _ if !self.has(name) => return Ok(None),
            Folder::Disk(path) => {
                let read = File::open(path.join(name))
                    .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
                read.map_err(|cause| SettingsError::Unreadable(name.into(), cause))?;
            }
            Folder::Memory(files) => {
                bytes.extend(files.iter().find(|file| file.0 == name).map_or(&[][..], |file| file.1))
            }
        }
        if bytes.len() > limit { Err(SettingsError::TooLong(name.into(), limit)) } else { Ok(Some(bytes)) }
    }
}
