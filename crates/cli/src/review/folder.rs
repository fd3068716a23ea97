//! Folders: the records in one that is given, and the reviews in the one that is written to.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};
use yomisuji_files::{Placement, Seal, Writer};
use yomisuji_review::Index;

use crate::input::Input;
use crate::output::{Destination, announce, has_extension};
use crate::terminal::words::{message, words};

/// The folder that gets the reviews of a folder's games, inside it.
pub const REVIEWS: &str = "review";
const INDEX: &str = "index.html";
const DECK: &str = "deck.json";
const RECORDS: [&str; 10] = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "psn", "usi", "sfen", TEXT];
/// People paste records into text files, but keep notes in them too.
const TEXT: &str = "txt";

/// The records in and below a folder, in the order of their names. Hidden files and our own outputs are left out.
pub fn records(folder: &Path) -> Result<Vec<Input>> {
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry.with_context(|| folder.display().to_string())?.into_path();
        if RECORDS.iter().any(|extension| has_extension(&path, extension))
            && !is_output(&path)
            && path.is_file()
        {
            inputs.extend(Some(Input::read(path)).filter(|input| !is_note(input)));
        }
    }
    Ok(inputs)
}

/// Whether a file is named as our outputs are: `NAME.review.kif`, `NAME.review~2.kif` or `NAME.mate.kif`.
fn is_output(path: &Path) -> bool {
    let mark = path.file_stem().map(Path::new).and_then(Path::extension).and_then(OsStr::to_str);
    matches!(mark.and_then(|mark| mark.split('~').next()), Some("review" | "mate"))
}

fn is_note(input: &Input) -> bool {
    let mut games = input.records.iter().flat_map(Clone::clone);
    has_extension(&input.path, TEXT) && !games.any(|game| game.is_ok_and(|game| game.plies() > 0))
}

/// A folder of reviews, with the index of all that it holds.
pub struct Shelf {
    folder: PathBuf,
    pub index: Index,
}

impl Shelf {
    /// Takes in every page there, also those that an interrupted run left out of the index.
    pub fn open(folder: &Path) -> Result<Shelf> {
        let mut pages = Vec::new();
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
            let entry = entry.with_context(|| folder.display().to_string())?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if has_extension(entry.path(), "html") && name != INDEX {
                pages.extend(
                    entry.path().metadata().ok().filter(|file| file.is_file()).map(|file| (name, file.len())),
                );
            }
        }
        let read = |name: &str| fs::read_to_string(folder.join(name)).ok();
        Ok(Shelf { folder: folder.to_owned(), index: Index::of_folder(read(INDEX).as_deref(), &pages, read) })
    }

    /// Adds a page that has just been written there.
    pub fn add(&mut self, page: &Path) -> Result<()> {
        let html = fs::read_to_string(page).with_context(|| page.display().to_string())?;
        self.index.add_page(&page.file_name().unwrap_or_default().to_string_lossy(), &html);
        Ok(())
    }

    /// Writes the index, and gives its path. An index holds nothing that the pages lack, so it replaces any other.
    pub fn write_index(&self, writer: &Writer) -> Result<PathBuf> {
        let (path, seal) = (self.folder.join(INDEX), Seal::new(Placement::Html, [INDEX]));
        let is_index = fs::read_to_string(&path).is_ok_and(|html| Index::is_page(&html));
        let seal = if is_index { seal.superseding() } else { seal };
        let page = self.index.html(words().language());
        Destination::Derived(path).write(writer, seal, page.as_bytes()).inspect(|path| announce(path))
    }

    pub fn write_deck(&self, writer: &Writer) -> Result<()> {
        let (deck, seal) = (self.index.deck(), Seal::new(Placement::Beside, [DECK]));
        ensure!(!deck.is_empty(), message("drill-empty", &[]));
        let file = Destination::Derived(self.folder.join(DECK));
        file.write(writer, seal, &serde_json::to_vec(&deck)?).map(|path| announce(&path))
    }
}
