//! Handing finished reviews to the user: printed, as files, and in an index.

use std::path::PathBuf;

use anyhow::Result;
use console::style;
use yomisuji_files::{Placement, Seal, Writer};
use yomisuji_review::{Emphasis, Grade, Review};

use super::Args;
use super::folder::Shelf;
use super::output::Files;
use crate::input;
use crate::output::{Destination, announce, subject_of};
use crate::terminal::{self, words::words};

pub struct Delivery<'a> {
    args: &'a Args,
    writer: &'a Writer,
    /// The folder of the pages, if it gets an index.
    shelf: Option<Shelf>,
    first_page: Option<PathBuf>,
}

impl<'a> Delivery<'a> {
    pub fn new(args: &'a Args, writer: &'a Writer, shelf: Option<Shelf>) -> Delivery<'a> {
        Delivery { args, writer, shelf, first_page: None }
    }

    /// Each output is tried, even if an earlier one fails, since the search took long.
    pub fn deliver(&mut self, name: &str, review: &Review, files: &Files) -> Result<()> {
        let args = self.args;
        // The summary says this itself.
        if let Some(note) = review.variations_note(words()).filter(|_| args.json) {
            input::note(name, &note);
        }
        let summary =
            || review.summary(words()).worst(args.worst).notation(args.notation).painted(paint).to_string();
        let printed = terminal::print(if args.json { review.json() } else { summary() });
        let page = files.page.as_ref().map(|file| self.write_page(review, file));
        let kif = files.kif.as_ref().map(|file| {
            let seal = Seal::new(Placement::Kif, [subject_of(review.record())]);
            file.write_kif(self.writer, seal, &review.annotated(words())).map(|path| announce(&path))
        });
        page.into_iter().chain(kif).chain([printed.map_err(Into::into)]).collect()
    }

    fn write_page(&mut self, review: &Review, file: &Destination) -> Result<()> {
        let language = words().language();
        let page =
            if self.shelf.is_some() { review.html_beside_index(language) } else { review.html(language) };
        let path = file.write(
            self.writer,
            Seal::new(Placement::Html, [subject_of(review.record())]),
            page.as_bytes(),
        )?;
        announce(&path);
        self.first_page.get_or_insert_with(|| path.clone());
        self.shelf.iter_mut().try_for_each(|shelf| shelf.add(&path))
    }

    /// Writes the index and the deck, if there are to be any, and gives the page to start from.
    pub fn finish(self) -> Result<Option<PathBuf>> {
        let Some(shelf) = self.shelf.filter(|shelf| !shelf.index.is_empty()) else {
            return Ok(self.first_page);
        };
        let path = shelf.write_index(self.writer)?;
        if !self.args.json {
            terminal::print(shelf.index.summary(words()))?;
        }
        if self.args.deck {
            shelf.write_deck(self.writer)?;
        }
        Ok(Some(path))
    }
}

fn paint(emphasis: Emphasis, text: &str) -> String {
    match emphasis {
        Emphasis::Grade(Grade::Blunder) => style(text).red(),
        Emphasis::Grade(Grade::Mistake) => style(text).yellow(),
        Emphasis::Grade(_) => style(text).cyan(),
        Emphasis::MissedMate => style(text).magenta(),
        Emphasis::OnlyMove => style(text).green(),
        _ => style(text).bold(),
    }
    .to_string()
}
