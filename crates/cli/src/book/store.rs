//! Reading and writing the files of books, and telling the user what was lost on the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use yomisuji_board::Position;
use yomisuji_book::{BookFormat, BookGraph, Omissions, Reading};
use yomisuji_files::{Error, Output, Writer};
use yomisuji_record::{Encoding, Format};

use super::journal;
use crate::output::{announce, has_extension};
use crate::terminal::words::message;
use crate::{input, interrupt, terminal};

/// Reads a book, with the searches of a `grow` that was killed before it could save them.
pub fn open(path: &Path) -> Result<Reading> {
    let mut reading = BookGraph::open(path)?;
    journal::apply_left_over(path, &mut reading.book)?;
    Ok(reading)
}

/// Reads a book as [`open`] does, and tells what of its file could not be read.
pub fn load(path: &Path) -> Result<BookGraph> {
    let Reading { book, omissions, .. } = open(path)?;
    note_omissions(path, "book-not-read", &omissions);
    Ok(book)
}

/// Each kind of omission with its number, in the terminal's language.
pub fn listed(omissions: &Omissions) -> String {
    let each =
        omissions.iter().map(|(kind, count)| message(&format!("book-omission-{kind}"), &[("count", &count)]));
    Vec::from_iter(each).join(&message("book-list-separator", &[]))
}

fn note_omissions(path: &Path, id: &str, omissions: &Omissions) {
    if !omissions.is_empty() {
        input::note(&path.display().to_string(), &message(id, &[("what", &listed(omissions))]));
    }
}

/// The format that a new book's extension asks for.
pub fn format_of(path: &Path) -> Option<BookFormat> {
    let formats = [("db", BookFormat::Text), ("ybb", BookFormat::Ybb), ("sbk", BookFormat::Sbk)];
    formats.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, format)| format)
}

/// Writes a book to `output`, whose path is `path`.
pub fn write(book: &BookGraph, format: BookFormat, output: &Output, path: &Path) -> Result<Omissions> {
    let mut omissions = Omissions::default();
    output.stream(|out| {
        let written = book.write(format, out).map(|lost| omissions = lost);
        written.map_err(|cause| Error::Io { path: path.to_owned(), cause })
    })?;
    Ok(omissions)
}

/// A new file for a book. It replaces nothing, since a book may hold a night's work.
pub struct Target {
    path: PathBuf,
    /// There is none for a KIF.
    format: Option<BookFormat>,
    writer: Arc<Writer>,
}

impl Target {
    /// Finds out before any work whether the file can be written.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Target> {
        let format = format_of(path);
        if format.is_none() && !["kif", "kifu"].iter().any(|extension| has_extension(path, extension)) {
            bail!(message("book-output-extension", &[("path", &path.display())]));
        }
        let writer = Arc::new(Writer::reading(inputs));
        writer.file(path).check()?;
        journal::refuse_left_over(path)?;
        interrupt::exit_between_writes(&writer)?;
        Ok(Target { path: path.to_owned(), format, writer })
    }

    pub fn is_kif(&self) -> bool {
        self.format.is_none()
    }

    /// Writes the book. A KIF starts at `root`.
    pub fn write(&self, book: &BookGraph, root: &Position) -> Result<()> {
        let output = self.writer.file(&self.path);
        let omissions = match self.format {
            Some(format) => write(book, format, &output, &self.path)?,
            None => {
                let (record, omissions) = book.to_record(root)?;
                let is_kifu = has_extension(&self.path, "kifu");
                let file =
                    record.to_file(Format::Kif, if is_kifu { Encoding::Utf8 } else { Encoding::Customary });
                output.write(&file.bytes)?;
                if !is_kifu && file.extension != Format::Kif.extension() {
                    terminal::remark(message(
                        "utf8-named-kif",
                        &[("path", &self.path.display()), ("extension", &file.extension)],
                    ));
                }
                omissions
            }
        };
        note_omissions(&self.path, "book-not-written", &omissions);
        if !self.is_kif() {
            terminal::note(size(book));
        }
        announce(&self.path);
        Ok(())
    }
}

pub fn size(book: &BookGraph) -> String {
    message(
        "book-size",
        &[("count", &book.positions()), ("moves", &message("book-moves", &[("count", &book.moves())]))],
    )
}
