//! Finding, reading, writing and locking files.

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use walkdir::WalkDir;
use yomisuji_files::{Writer, Written, open_to_extend};

use crate::error::{Error, Result};

/// The name of a file that was written, with a warning if it is not the usual one.
pub(crate) fn name_with_warning(Written { path, obstacle }: Written) -> PathBuf {
    if let Some(obstacle) = obstacle {
        tracing::warn!("wrote {}; the file with the usual name is kept, because {obstacle}", path.display());
    }
    path
}

/// Reads a whole file of at most `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(Error::io(path))?;
    if bytes.len() as u64 > limit {
        return Err(Error::file(path, format!("larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Takes `N` bytes off the front, if there are as many.
pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (head, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*head)
}

/// The files that `path` names: itself, or those with this extension in and below a folder, in order of name.
pub(crate) fn find(path: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| match error.io_error() {
            Some(cause) => Error::file(error.path().unwrap_or(path), cause),
            None => Error::file(path, error),
        })?;
        let is_wanted = entry.depth() == 0 || entry.path().extension().is_some_and(|end| end == extension);
        if entry.file_type().is_file() && is_wanted {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() { Err(Error::file(path, format!("no .{extension} files here"))) } else { Ok(found) }
}

const JSON_VERSION: u32 = 1;

/// The format and version that every JSON file of a run has around its content.
#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u32,
    content: Value,
}

/// Writes a JSON file, in place of an earlier one of the same kind.
pub(crate) fn write_json(path: &Path, kind: &str, content: &impl Serialize) -> Result<()> {
    let content = serde_json::to_value(content).map_err(|error| Error::file(path, error))?;
    let envelope = Envelope { format: format!("yomisuji-{kind}"), version: JSON_VERSION, content };
    let bytes = serde_json::to_vec_pretty(&envelope).map_err(|error| Error::file(path, error))?;
    Writer::default().file(path).replacing(|old| read_json::<Value>(old, kind).is_ok()).write(&bytes)?;
    Ok(())
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, kind: &str) -> Result<T> {
    let envelope = serde_json::from_slice::<Envelope>(&read_at_most(path, 256 << 20)?).ok();
    match envelope.filter(|envelope| envelope.format == format!("yomisuji-{kind}")) {
        None => Err(Error::file(path, format!("not a {kind} of a run"))),
        Some(Envelope { version, .. }) if version > JSON_VERSION => {
            Err(Error::file(path, format!("this {kind}'s version is newer than this program")))
        }
        Some(Envelope { content, .. }) => {
            serde_json::from_value(content).map_err(|error| Error::file(path, error))
        }
    }
}

/// Opens a lock file, and waits until `take` has locked it. The lock lasts while the file is open.
pub(crate) fn wait_for_lock(path: &Path, take: fn(&File) -> io::Result<()>) -> Result<File> {
    // NFS gives a shared lock only to a reader, and an exclusive one only to a writer.
    open_to_extend(path).and_then(|file| take(&file).map(|()| file)).map_err(Error::io(path))
}

/// Keeps other processes from taking the same lock while the file is open, or refuses if one holds it.
pub(crate) fn try_lock(path: &Path) -> Result<File> {
    wait_for_lock(path, |file| match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is doing this work")),
        locked => Ok(locked?),
    })
}
