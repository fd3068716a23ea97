//! What all the files of one command have in common.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::atomic;
use crate::error::{Error, Obstacle};
use crate::output::Output;

/// Writes the files of one command, and knows which files that command reads. The default writer has no inputs.
#[derive(Debug, Default)]
pub struct Writer {
    inputs: HashSet<PathBuf>,
    stdin: Option<Handle>,
    pub(crate) skips_sync: bool,
    /// The files written so far. The lock is held for the whole of a write.
    written: Mutex<HashSet<PathBuf>>,
}

impl Writer {
    /// A writer that replaces none of these files, however it is named. `-` stands for a file that is redirected to
    /// standard input.
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Writer {
        let mut writer = Writer::default();
        for input in inputs {
            if input.as_ref() == Path::new("-") {
                writer.stdin = Handle::stdin().ok();
            }
            writer.inputs.extend(input.as_ref().canonicalize());
        }
        writer
    }

    /// Makes the writer skip `fsync` after a new file. Waiting would be most of the time for thousands of small files, and
    /// a power cut costs little if they can be made again.
    #[must_use]
    pub fn without_sync(self) -> Writer {
        Writer { skips_sync: true, ..self }
    }

    /// Starts an output to `path`. It replaces no existing file unless one of [`Output`]'s methods allows that.
    pub fn file(&self, path: impl Into<PathBuf>) -> Output<'_> {
        Output::new(self, path.into())
    }

    /// Makes a new folder, which appears only once `fill` has filled the temporary one that it is given.
    ///
    /// # Errors
    /// If something has that name, the folder cannot be made, or `fill` fails.
    #[allow(
        clippy::disallowed_methods,
        reason = "a folder cannot replace a file, nor a folder that holds any"
    )]
    pub fn folder<E: From<Error>>(
        &self,
        path: &Path,
        fill: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::Taken { path: path.to_owned(), obstacle: Obstacle::Exists }.into());
        }
        fs::create_dir_all(atomic::folder_of(path)).map_err(Error::io(path))?;
        let draft = atomic::drafts().tempdir_in(atomic::folder_of(path)).map_err(Error::io(path))?;
        fill(draft.path())?;
        Ok(fs::rename(draft.path(), path).map_err(Error::io(path))?)
    }

    /// Deletes a folder that the user has asked to have deleted. It vanishes in one step, so that no half of it is
    /// left under its name.
    ///
    /// # Errors
    /// If the system refuses.
    #[allow(clippy::disallowed_methods, reason = "the folder moves into a new and empty one")]
    pub fn remove_folder(&self, path: &Path) -> Result<(), Error> {
        let bin = atomic::drafts().tempdir_in(atomic::folder_of(path)).map_err(Error::io(path))?;
        fs::rename(path, bin.path().join("removed")).and_then(|()| bin.close()).map_err(Error::io(path))
    }

    /// Waits for the write that is under way, and lets no other begin while the result lives. A process that exits
    /// meanwhile leaves no temporary file.
    pub fn pause(&self) -> impl Sized {
        self.written()
    }

    pub(crate) fn written(&self) -> MutexGuard<'_, HashSet<PathBuf>> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the command reads the ordinary file with this canonical path.
    pub(crate) fn reads(&self, file: &Path) -> bool {
        self.inputs.contains(file) || self.stdin.is_some() && self.stdin == Handle::from_path(file).ok()
    }
}
