//! A book's file, which a GUI may save again at any time.

use std::fs::File;
use std::path::Path;

use yomisuji_platform::FileStamp;

use super::error::Cause;
use super::storage::Storage;

/// The version of a book's file that was opened. It does not hold the file open, since that would stop a program
/// on Windows from saving it.
pub(super) struct BookFile {
    stamp: FileStamp,
}

impl BookFile {
    pub(super) fn new(path: &Path) -> BookFile {
        BookFile { stamp: FileStamp::new(path) }
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.stamp.is_outdated()
    }

    /// Opens the file for `read` alone. What that finds counts only if the file is the same before and after,
    /// since an offset in one version means nothing in another.
    pub(super) fn read<T>(&self, read: impl FnOnce(Storage) -> Result<T, Cause>) -> Result<T, Cause> {
        let check = || if self.is_outdated() { Err(Cause::Changed) } else { Ok(()) };
        check()?;
        let result = File::open(self.stamp.path()).map_err(Cause::from).and_then(Storage::new).and_then(read);
        check().and(result)
    }
}
