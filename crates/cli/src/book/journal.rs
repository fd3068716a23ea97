//! `BOOK.journal`: the searches that `grow` has finished since it last saved the book.
//!
//! It is a row of small text books, one for each search and each ended by a blank line, so that one that a kill cut short is
//! known. Merging a search twice changes nothing. The file's lock keeps a second `grow` away from the book.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use yomisuji_book::{BookFormat, BookGraph, Counts};

use crate::input;
use crate::terminal::words::message;

const START: &[u8] = b"#YANEURAOU-DB";
const END: &[u8] = b"\n\n";

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Opens the journal of a book, with what an earlier run left in it.
    pub fn open(book: &Path) -> Result<Journal> {
        let path = path_of(book);
        let mut file = yomisuji_files::open_to_extend(&path).with_context(|| path.display().to_string())?;
        // Some of a cluster's file systems have no locks, and the book is grown there all the same.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!(message("book-busy", &[("path", &book.display())]));
        }
        let whole = whole_searches(&mut file, &path)?.len() as u64;
        file.set_len(whole)?;
        file.seek(io::SeekFrom::Start(whole))?;
        Ok(Journal { path, file })
    }

    /// Merges the journal's searches into `book`.
    pub fn apply(&mut self, book: &mut BookGraph) -> Result<()> {
        self.file.rewind()?;
        apply(&whole_searches(&mut self.file, &self.path)?, book)
    }

    pub fn add(&mut self, search: &BookGraph) -> Result<()> {
        let mut bytes = Vec::new();
        search.write(BookFormat::Text, &mut bytes)?;
        bytes.push(b'\n');
        self.file
            .write_all(&bytes)
            .with_context(|| message("cannot-write", &[("path", &self.path.display())]))
    }

    /// Forgets the searches, which the book's file now has.
    pub fn clear(&mut self) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()
    }
}

/// A journal is left behind only if it holds searches.
impl Drop for Journal {
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Merges into `book` what a killed `grow` left in the journal of the file at `path`. No file is changed.
pub fn apply_left_over(path: &Path, book: &mut BookGraph) -> Result<()> {
    let journal = path_of(path);
    let mut file = match File::open(&journal) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        file => file.with_context(|| journal.display().to_string())?,
    };
    let note = |id| input::note(&path.display().to_string(), &message(id, &[]));
    // Windows lets nobody read a locked file.
    if let Err(TryLockError::WouldBlock) = file.try_lock_shared() {
        note("book-growing");
    } else if let searches @ [_, ..] = &whole_searches(&mut file, &journal)?[..] {
        note("book-left-over");
        apply(searches, book)?;
        book.back_up();
    }
    Ok(())
}

/// Refuses to make a new book where the journal of an old one would be taken for its own.
pub fn refuse_left_over(book: &Path) -> Result<()> {
    let journal = path_of(book);
    let has_searches = journal.metadata().is_ok_and(|file| file.len() > 0);
    ensure!(!has_searches, message("book-stray-journal", &[("path", &journal.display())]));
    Ok(())
}

fn path_of(book: &Path) -> PathBuf {
    book.canonicalize().unwrap_or_else(|_| book.to_owned()).with_added_extension("journal")
}

/// The rest of the file, less a search that was cut short.
fn whole_searches(file: &mut File, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).with_context(|| path.display().to_string())?;
    // After a power cut a file may hold only zeros.
    let is_journal =
        bytes.starts_with(START) || START.starts_with(&bytes) || bytes.iter().all(|&byte| byte == 0);
    ensure!(is_journal, message("book-stray-journal", &[("path", &path.display())]));
    bytes.truncate(bytes.windows(END.len()).rposition(|end| end == END).map_or(0, |at| at + END.len()));
    Ok(bytes)
}

fn apply(searches: &[u8], book: &mut BookGraph) -> Result<()> {
    if !searches.is_empty() {
        book.merge(&BookGraph::from_bytes(searches, BookFormat::Text)?.book, Counts::Larger);
    }
    Ok(())
}
