//! The games that are to be reviewed, each with its files. They are all settled before the first search.

use std::collections::HashSet;

use anyhow::Result;
use yomisuji_files::Writer;
use yomisuji_record::Record;
use yomisuji_review::Index;

use super::output::{Files, Plan};
use crate::input::{self, Input};
use crate::terminal::words::message;

/// What becomes of a game that has been reviewed already, or that the batch already holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Reviewed,
    Skipped,
}

pub struct Batch<'a> {
    plan: &'a Plan,
    writer: &'a Writer,
    /// Each input, with the files of each of its games that is not skipped.
    inputs: Vec<(Input, Vec<Option<Files>>)>,
    /// The ids of the games in the index and in the batch.
    known: HashSet<String>,
    /// How many repeats were skipped.
    pub skipped: usize,
}

pub struct Game {
    pub file: String,
    /// Its place in the file, if that holds several.
    pub number: Option<usize>,
    pub record: Result<Record>,
    pub files: Files,
}

impl<'a> Batch<'a> {
    pub fn new(plan: &'a Plan, writer: &'a Writer, index: Option<&Index>) -> Batch<'a> {
        let known = index.iter().flat_map(|index| index.ids()).map(str::to_owned).collect();
        Batch { plan, writer, inputs: Vec::new(), known, skipped: 0 }
    }

    /// It fails if a file of one of the input's games could not be written.
    pub fn add(&mut self, input: Input, repeats: Repeats) -> Result<()> {
        let (mut records, mut files) = (input.records.iter().flat_map(Clone::clone), Vec::new());
        for number in input.numbers() {
            let record = records.next().and_then(Result::ok);
            // A folder may hold positions and problems too, and they must not fail every run.
            if repeats == Repeats::Skipped && record.as_ref().is_some_and(|record| record.plies() == 0) {
                input::note(&input::name_of(&input.path), &message("review-no-moves", &[]));
                files.push(None);
                continue;
            }
            let is_new = record.as_ref().is_none_or(|record| self.known.insert(Index::id_of(record)));
            let is_wanted = is_new || repeats == Repeats::Reviewed;
            self.skipped += usize::from(!is_wanted);
            let own = || self.plan.files(&input.path, number, record.as_ref(), self.writer);
            files.push(is_wanted.then(own).transpose()?);
        }
        drop(records);
        self.inputs.push((input, files));
        Ok(())
    }

    /// How many games are to be reviewed.
    pub fn len(&self) -> usize {
        self.inputs.iter().flat_map(|(_, files)| files).flatten().count()
    }

    /// How many different games the index and the batch have between them.
    pub fn known(&self) -> usize {
        self.known.len()
    }

    pub fn games(self) -> impl Iterator<Item = Game> {
        let wanted = self.inputs.into_iter().filter(|(_, files)| files.iter().any(Option::is_some));
        wanted.flat_map(|(input, files)| {
            let file = input::name_of(&input.path);
            input.games().zip(files).filter_map(move |((number, record), files)| {
                Some(Game { file: file.clone(), number, record, files: files? })
            })
        })
    }
}
