//! The record files that a command is given.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use yomisuji_record::{Error, ErrorKind, Record, Records};

use crate::terminal;
use crate::terminal::words::message;

/// Whether a path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The games of a file, or of standard input for `-`.
pub fn open(path: &Path) -> Result<Records<'static>> {
    if is_stdin(path) { Records::read(io::stdin()) } else { Records::read(File::open(path)?) }
        .map_err(explained)
}

/// Tells something about an input.
pub fn note(name: &str, text: &str) {
    terminal::note(terminal::plain(&message("note", &[("text", &format_args!("{name}: {text}"))])));
}

/// Tells of the faults that did not stop a game from being read.
pub fn note_warnings(name: &str, record: &Record) {
    record.warnings().iter().for_each(|warning| note(name, &explain(warning)));
}

/// Tells of the warnings, and of a last move that is illegal.
pub fn note_faults(name: &str, record: &Record) {
    note_warnings(name, record);
    if let Some(foul) = record.foul() {
        note(name, &message("record-foul", &[("line", &foul.line()), ("move", &foul.text())]));
    }
}

/// A reader's fault, to be reported.
pub fn explained(error: Error) -> anyhow::Error {
    anyhow!(explain(&error))
}

/// A reader's fault in the user's language: its line and its kind, and then the reader's own words.
fn explain(error: &Error) -> String {
    let kind = match error.kind() {
        ErrorKind::Position => "position",
        ErrorKind::IllegalMove => "illegal",
        ErrorKind::AmbiguousMove => "ambiguous",
        ErrorKind::Limit => "limit",
        _ => "syntax",
    };
    let (detail, line) = (error.to_string(), error.line().unwrap_or(0));
    let cause = detail.trim_start_matches(&format!("line {line}: "));
    let place = if error.line().is_some() { "line" } else { "file" };
    message(
        "record-fault",
        &[("detail", &detail), ("place", &place), ("line", &line), ("kind", &kind), ("cause", &cause)],
    )
}
