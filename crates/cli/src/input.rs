//! The record files that a command is given.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::Result;
use yomisuji_record::{Record, Records};

use crate::terminal;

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
    Ok(if is_stdin(path) { Records::read(io::stdin()) } else { Records::read(File::open(path)?) }?)
}

/// Tells of the faults that did not stop a game from being read.
pub fn note_faults(name: &str, record: &Record) {
    let note = |text: String| terminal::note(terminal::plain(&format!("note: {name}: {text}")));
    record.warnings().iter().for_each(|warning| note(warning.to_string()));
    if let Some(foul) = record.foul() {
        note(format!("line {}: the last move, {}, is illegal and ends the game", foul.line(), foul.text()));
    }
}
