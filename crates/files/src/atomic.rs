//! Putting a file or a folder in its place in one step, so that it is never seen half written.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a path leads. Unlike [`Path::canonicalize`], it also follows a link to a file that is not there yet.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Only a process that is killed outright leaves a draft behind, and this name says whose it is.
pub(crate) fn drafts() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".yomisuji-").suffix(".tmp");
    builder
}

/// A temporary file that is to become `destination`.
pub(crate) fn draft_file(destination: &Path) -> io::Result<NamedTempFile> {
    // It is made as any file is, since a temporary one would be private to its owner.
    drafts().make_in(folder_of(destination), |path| File::create_new(path))
}

/// Gives a draft the place, the permissions and the owner of a file.
#[allow(clippy::disallowed_methods, reason = "this is the one place where a file is replaced")]
pub(crate) fn replace(draft: NamedTempFile, destination: &Path) -> io::Result<()> {
    let old = fs::metadata(destination)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. For others it is enough that the file is written.
        let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
    }
    draft.as_file().set_permissions(old.permissions())?;
    draft.persist(destination)?;
    Ok(())
}

/// Whether a file is read-only, or has other names, which would go on showing its old content.
pub(crate) fn is_protected(file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(file) > 1 {
        return true;
    }
    file.permissions().readonly()
}
