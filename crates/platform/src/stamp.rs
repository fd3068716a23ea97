//! Telling whether a file has been saved again, without reading it or keeping it open.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The clock that dates files advances in steps of up to 10 ms on Linux and 16 ms on Windows.
const TICK: Duration = Duration::from_millis(20);
/// A file system that keeps only whole seconds may keep only every other one, as FAT does.
const COARSE_TICK: Duration = Duration::from_secs(2);

/// A record of which version of a file was at a path, or that no file was. It tells whether the file has changed
/// since.
#[derive(Clone, Debug)]
pub struct FileStamp {
    path: PathBuf,
    version: Option<Version>,
}

impl FileStamp {
    /// Stamps a file that is about to be read.
    ///
    /// Two saves within one tick of the file system's clock get the same time. So if the file has only just been
    /// saved, this sleeps until the tick ends, and any later save is then detected.
    pub fn new(path: &Path) -> FileStamp {
        // The working folder may change while the stamp is kept.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let version = Version::at(&path);
        if let Some(rest) = version.and_then(Version::rest_of_tick) {
            std::thread::sleep(rest);
        }
        FileStamp { path, version }
    }

    /// Returns the file's absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file has since been written, replaced, removed or created.
    pub fn is_outdated(&self) -> bool {
        Version::at(&self.path) != self.version
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Version {
    len: u64,
    modified: Option<SystemTime>,
    /// The time of the last change of status. Unlike `modified`, a copy cannot be given the old value.
    changed: Option<SystemTime>,
    inode: u64,
}

impl Version {
    fn at(path: &Path) -> Option<Version> {
        let metadata = fs::metadata(path).ok()?;
        let (changed, inode) = identity(&metadata);
        Some(Version { len: metadata.len(), modified: metadata.modified().ok(), changed, inode })
    }

    /// How much longer another save could still get the same timestamps.
    fn rest_of_tick(self) -> Option<Duration> {
        let rest = |time: SystemTime| {
            let is_coarse = time.duration_since(UNIX_EPOCH).ok()?.subsec_nanos() == 0;
            (if is_coarse { COARSE_TICK } else { TICK }).checked_sub(time.elapsed().ok()?)
        };
        rest(if cfg!(unix) { self.changed? } else { self.modified? })
    }
}

/// The time of the last change of status (`ctime`), and the inode.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> (Option<SystemTime>, u64) {
    use std::os::unix::fs::MetadataExt;

    let since_epoch =
        u64::try_from(metadata.ctime()).map(|secs| Duration::new(secs, metadata.ctime_nsec() as u32));
    (since_epoch.ok().and_then(|since| UNIX_EPOCH.checked_add(since)), metadata.ino())
}

/// The standard library gives no `ctime` or inode here, so the time of creation stands in.
#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> (Option<SystemTime>, u64) {
    (metadata.created().ok(), 0)
}
