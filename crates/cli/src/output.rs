//! The files that a command writes, and what the user is told of them. The rule of replacing is `yomisuji-files`'s.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use yomisuji_files::{Error, Obstacle, Seal, Writer, Written};
use yomisuji_record::{Encoding, Format, Record};

use crate::terminal::words::message;
use crate::terminal::{self, causes};

/// Where an output is meant to go.
#[derive(Clone)]
pub enum Destination {
    /// The user named the file, and may go on to read it, so a name that is taken is an error.
    Named(PathBuf),
    /// The name comes from an input's, so another will do if it is taken.
    Derived(PathBuf),
}

impl Destination {
    /// Finds out before a search whether its result can be written.
    pub fn check(&self, writer: &Writer, seal: &Seal) -> Result<()> {
        let output = match self {
            Destination::Named(path) => writer.file(path),
            Destination::Derived(path) => writer.file(path).or_free_name(),
        };
        Ok(output.sealed(seal.clone()).check()?)
    }

    /// Writes the file, and gives its name. Even a named file that was saved by someone else since the check only
    /// changes that name, so that the search is not wasted.
    pub fn write(&self, writer: &Writer, seal: Seal, bytes: &[u8]) -> Result<PathBuf> {
        let (Destination::Named(wanted) | Destination::Derived(wanted)) = self;
        let Written { path, obstacle } = writer.file(wanted).sealed(seal).or_free_name().write(bytes)?;
        if let Some(obstacle) = obstacle {
            let (wanted, reason) = (wanted.display(), reason(obstacle));
            let args = [("wanted", &wanted as _), ("reason", &reason as _), ("path", &path.display() as _)];
            terminal::remark(message("took-free-name", &args));
        }
        Ok(path)
    }

    /// Writes a record as KIF. Other programs take the encoding from the extension, so a derived name follows it.
    pub fn write_kif(&self, writer: &Writer, seal: Seal, record: &Record) -> Result<PathBuf> {
        let is_kifu = matches!(self, Destination::Named(path) if has_extension(path, "kifu"));
        let file = record.to_file(Format::Kif, if is_kifu { Encoding::Utf8 } else { Encoding::Customary });
        let (destination, note) = match self {
            Destination::Named(_) => (self.clone(), "utf8-named-kif"),
            Destination::Derived(path) => {
                (Destination::Derived(path.with_extension(file.extension)), "utf8-extension")
            }
        };
        let path = destination.write(writer, seal, &file.bytes)?;
        if !is_kifu && file.extension != Format::Kif.extension() {
            terminal::remark(message(note, &[("path", &path.display()), ("extension", &file.extension)]));
        }
        Ok(path)
    }
}

/// What tells a game or a problem from others: its headers, its start and its main line. Comments may be added to a
/// record, and it is the same game.
pub fn subject_of(record: &Record) -> String {
    let headers = record.headers().map(|(key, value)| format!("{key}：{value}\n"));
    headers.chain([record.last_position().to_usi()]).collect()
}

/// Says that a file is written.
pub fn announce(path: &Path) {
    terminal::note(terminal::plain(&message("wrote", &[("path", &path.display())])));
}

/// Opens a page in the user's browser.
pub fn open(path: &Path) -> Result<()> {
    // The cause is left out, since it would be "no such file" for a launcher that is missing.
    open::that(std::path::absolute(path)?)
        .map_err(|_| anyhow!(message("review-cannot-open", &[("path", &path.display())])))
}

/// Why a file was not written, in the terminal's language.
pub fn describe(error: &Error) -> String {
    describe_advising(error, "advice-other-name")
}

/// Why a file was not written. `advice` is the id of the message that says what to do about a name that is taken.
pub fn describe_advising(error: &Error, advice: &str) -> String {
    let (path, cause) = match error {
        Error::Taken { path, obstacle } => (
            path,
            message("name-taken", &[("reason", &reason(*obstacle)), ("advice", &message(advice, &[]))]),
        ),
        Error::Io { path, cause } => (path, causes::describe(cause)),
    };
    format!("{}: {cause}", message("cannot-write", &[("path", &path.display())]))
}

fn reason(obstacle: Obstacle) -> String {
    let id = match obstacle {
        Obstacle::Input => "obstacle-input",
        Obstacle::NotAFile => "obstacle-not-a-file",
        Obstacle::Exists | Obstacle::SealTaken => "obstacle-exists",
        Obstacle::Edited => "obstacle-edited",
        Obstacle::OtherSubject => "obstacle-other-subject",
        Obstacle::JustWritten => "obstacle-just-written",
        Obstacle::Protected => "obstacle-protected",
    };
    message(id, &[])
}

/// Tells whether the path of an option such as `--kif` names a folder, and makes that folder. With `must_be_folder`,
/// as for several outputs, a file's name is an error.
pub fn settle_folder(path: &Path, option: &str, must_be_folder: bool) -> Result<bool> {
    let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    if !is_folder && !must_be_folder {
        // The files of several games would be named after a device.
        ensure!(
            path.is_file() || !path.exists(),
            Error::Taken { path: path.to_owned(), obstacle: Obstacle::NotAFile }
        );
        return Ok(false);
    }
    let is_file =
        !is_folder && (path.is_file() || ["kif", "html"].iter().any(|end| has_extension(path, end)));
    ensure!(!is_file, message("needs-folder", &[("option", &option), ("path", &path.display())]));
    make_folder(path).map(|()| true)
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| message("cannot-make-folder", &[("path", &path.display())]))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
