//! The record files that a command is given.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use yomisuji_record::{Record, Records, is_link};

use crate::terminal::causes::Refusal;
use crate::terminal::words::message;
use crate::terminal::{self, causes};

/// The name of standard input, which JSON gives in every language.
const STDIN: &str = "standard input";

/// Whether a path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The link that stands in place of a file's name, if one does.
pub fn as_link(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| is_link(text) && !path.exists())
}

/// The path of an input that is a file, after which outputs can be named.
pub fn as_file(path: &Path) -> Option<&Path> {
    (!is_stdin(path) && as_link(path).is_none()).then_some(path)
}

/// The name of an input, as JSON gives it.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { STDIN.to_owned() } else { path.display().to_string() }
}

/// A text that starts with the name of an input, with that name in the terminal's language.
pub fn shown(text: &str) -> String {
    text.strip_prefix(STDIN).map_or_else(|| text.to_owned(), |rest| message("standard-input", &[]) + rest)
}

/// The games of a file, of standard input for `-`, or of a link, which is read and never fetched.
pub fn open(path: &Path) -> Result<Records<'static>> {
    if is_stdin(path) {
        return Ok(Records::read(io::stdin())?);
    }
    if let Some(link) = as_link(path) {
        return Ok(Records::new(link.to_owned()));
    }
    // Windows would say that access is denied.
    ensure!(!path.is_dir(), Refusal::new("is-a-folder", &[]));
    Ok(Records::read(File::open(path)?)?)
}

/// Prints a remark about an input.
pub fn note(name: &str, text: &str) {
    terminal::remark(format_args!("{}: {text}", shown(name)));
}

/// Tells of the faults that did not stop a game from being read.
pub fn note_warnings(name: &str, record: &Record) {
    record.warnings().iter().for_each(|warning| note(name, &causes::describe(warning)));
}

/// Tells of the warnings, and of a last move that is illegal.
pub fn note_faults(name: &str, record: &Record) {
    note_warnings(name, record);
    if let Some(foul) = record.foul() {
        note(name, &message("record-foul", &[("line", &foul.line()), ("move", &foul.text())]));
    }
}
