//! The record files that a command is given.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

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

/// The games of an input, as [`open`] gives them. An input that cannot be opened is one faulty game.
pub fn games(records: Result<Records<'static>>) -> impl Iterator<Item = Result<Record>> {
    let (records, error) = match records {
        Ok(records) => (Some(records), None),
        Err(error) => (None, Some(Err(error))),
    };
    records.into_iter().flatten().map(|record| Ok(record?)).chain(error)
}

/// An input whose games have been counted. They are parsed again when they are used, so a batch holds only text.
pub struct Input {
    pub path: PathBuf,
    pub count: usize,
    pub records: Result<Records<'static>>,
}

impl Input {
    pub fn read(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        let records = open(&path);
        Input { path, count: records.as_ref().map_or(1, |games| games.clone().count()), records }
    }

    /// Each game's place in the file, from 1, or `None` for an only game.
    pub fn numbers(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let count = self.count;
        (1..=count).map(move |number| (count > 1).then_some(number))
    }

    /// Each game, with its number.
    pub fn games(self) -> impl Iterator<Item = (Option<usize>, Result<Record>)> {
        self.numbers().zip(games(self.records))
    }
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
