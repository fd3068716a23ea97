//! The files to review, and the games in each.

use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_record::{Record, Records};

use crate::input;
use crate::terminal::words::message;

/// A file that has been read. Its games are parsed again as they are reviewed, so a batch holds only text.
pub struct Input {
    pub path: PathBuf,
    /// How many games it holds. One that cannot be read counts as one.
    pub count: usize,
    records: Result<Records<'static>>,
}

pub struct Game {
    /// What its file is called.
    pub file: String,
    /// Its place among several in the file, from 1.
    pub number: Option<usize>,
    pub record: Result<Record>,
}

impl Input {
    pub fn read(path: &Path) -> Input {
        let records = input::open(path);
        Input {
            path: path.to_owned(),
            count: records.as_ref().map_or(1, |games| games.clone().count()),
            records,
        }
    }

    /// The number of each game, if it needs one.
    pub fn numbers(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let count = self.count;
        (1..=count).map(move |number| (count > 1).then_some(number))
    }

    /// Each game, or `None` for one that cannot be read.
    pub fn records(&self) -> impl Iterator<Item = Option<Record>> {
        self.records.iter().flat_map(Records::clone).map(Result::ok)
    }

    pub fn games(self) -> impl Iterator<Item = Game> {
        let file = input::name_of(&self.path);
        let numbers = self.numbers();
        let (records, error) =
            self.records.map_or_else(|error| (None, Some(error)), |records| (Some(records), None));
        let records = records.into_iter().flatten().map(|record| record.map_err(Into::into));
        let records = records.chain(error.map(Err));
        numbers.zip(records).map(move |(number, record)| Game { file: file.clone(), number, record })
    }
}

impl Game {
    /// What messages call it.
    pub fn name(&self) -> String {
        let numbered = |number| message("source-game", &[("file", &self.file), ("game", &number)]);
        self.number.map_or_else(|| self.file.clone(), numbered)
    }
}
