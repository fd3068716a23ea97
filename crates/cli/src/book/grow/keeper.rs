//! The book that is growing, and its two files.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use yomisuji_book::{BookFormat, BookGraph, Counts, Reading};
use yomisuji_files::{Error, Obstacle, Writer};
use yomisuji_platform::FileStamp;

use crate::book::journal::{self, Journal};
use crate::book::store;
use crate::terminal::words::message;

/// The least time between two saves.
const SAVE_INTERVAL: Duration = Duration::from_secs(60);
/// A large book is saved less often, so that saving takes one part in this many of the time.
const SAVE_SHARE: u32 = 50;

pub struct Keeper {
    pub book: BookGraph,
    path: PathBuf,
    format: BookFormat,
    /// The version of the file that `book` came from.
    stamp: FileStamp,
    journal: Journal,
    next_save: Instant,
}

impl Keeper {
    /// Opens a book, or starts a new one. It finds out at once whether the book can be saved.
    pub fn open(path: &Path) -> Result<Keeper> {
        let stamp = FileStamp::new(path);
        let (mut book, format) = read(path)?;
        match path.metadata() {
            Ok(file) => ensure!(
                !file.permissions().readonly(),
                Error::Taken { path: path.to_owned(), obstacle: Obstacle::Protected }
            ),
            Err(_) => journal::refuse_left_over(path)?,
        }
        Writer::default().file(path).replacing(|_| true).check()?;
        let mut journal = Journal::open(path)?;
        journal.apply(&mut book)?;
        let mut keeper = Keeper {
            book,
            path: path.to_owned(),
            format,
            stamp,
            journal,
            next_save: Instant::now() + SAVE_INTERVAL,
        };
        if !path.exists() {
            keeper.save()?;
        }
        Ok(keeper)
    }

    pub fn add(&mut self, search: &BookGraph) -> Result<()> {
        self.book.merge(search, Counts::Larger);
        self.journal.add(search)
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// Backs the book up and replaces its file. If another program has saved that file meanwhile, the searches are added
    /// to what it saved, and the result is `true`.
    pub fn save(&mut self) -> Result<bool> {
        let start = Instant::now();
        let is_reloaded = self.stamp.is_outdated() && self.path.exists();
        if is_reloaded {
            self.stamp = FileStamp::new(&self.path);
            (self.book, self.format) = read(&self.path)?;
            self.journal.apply(&mut self.book)?;
        }
        self.book.back_up();
        let writer = Writer::default();
        store::write(
            &self.book,
            self.format,
            &writer.file(&self.path).replacing(|_| !self.stamp.is_outdated()),
            &self.path,
        )?;
        self.stamp = FileStamp::new(&self.path);
        self.journal.clear()?;
        self.next_save = Instant::now() + SAVE_INTERVAL.max(start.elapsed() * SAVE_SHARE);
        Ok(is_reloaded)
    }
}

/// Reads a book that can be written back with nothing lost. A missing file is an empty book.
fn read(path: &Path) -> Result<(BookGraph, BookFormat)> {
    let bad_format = || anyhow!(message("book-grow-format", &[("path", &path.display())]));
    if !path.exists() {
        return Ok((BookGraph::default(), store::format_of(path).ok_or_else(bad_format)?));
    }
    let Reading { book, format, omissions, .. } = BookGraph::open(path)?;
    ensure!(format != BookFormat::Apery, bad_format());
    let lost = [("path", &path.display() as _), ("what", &store::listed(&omissions) as _)];
    ensure!(omissions.is_empty(), message("book-grow-would-lose", &lost));
    Ok((book, format))
}
