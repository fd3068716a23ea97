//! The problems that the command line names.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use yomisuji_mate::{Framing, Problem};
use yomisuji_record::{Record, is_link};

use crate::input::{self, Input};
use crate::subject;

pub struct Entry {
    /// The problem's file, with its number there if the file has several.
    pub name: Option<String>,
    /// A name for the file of its solution, which no other entry has.
    pub stem: String,
    /// The problem, and the record that it was found in.
    pub content: Result<(Problem, Record)>,
}

/// The files that the words name. There are none if the words are a position.
pub fn files(words: &[String]) -> Vec<Input> {
    let are_files = match words {
        [word] => subject::is_path(word),
        // A link that was not quoted falls apart at its spaces.
        [first, rest @ ..] if is_link(first) => {
            rest.iter().all(|word| is_link(word) || Path::new(word).is_file())
        }
        // Only the first word tells, since a position's later words, such as `b`, could be the names of files.
        [first, ..] => first == "-" || first.contains('.') || Path::new(first).is_file(),
        [] => false,
    };
    if are_files { words.iter().map(Input::read).collect() } else { Vec::new() }
}

/// The problems of some files. They are set up one at a time, since there may be millions.
pub fn entries(files: Vec<Input>, framing: Framing) -> impl Iterator<Item = Entry> + Send {
    let mut stems = HashSet::new();
    files.into_iter().flat_map(move |file| {
        let stem = file.unused_stem(&mut stems);
        file.entries(stem, framing)
    })
}

pub fn typed(text: &str, framing: Framing) -> Entry {
    Entry {
        name: None,
        stem: "problem".to_owned(),
        content: subject::typed_record(text).and_then(|record| posed(record, framing)),
    }
}

impl Input {
    /// The file's stem, with a number if it is among those that are `used`, to which it is added.
    fn unused_stem(&self, used: &mut HashSet<String>) -> String {
        let nameless = if input::is_stdin(&self.path) { "stdin" } else { "problem" };
        let stem =
            input::as_file(&self.path).and_then(Path::file_stem).unwrap_or(nameless.as_ref()).display();
        let mut spellings =
            (1..).map(|copy| if copy == 1 { stem.to_string() } else { format!("{stem}~{copy}") });
        // Some file systems do not tell cases apart.
        spellings.find(|stem| used.insert(stem.to_lowercase())).unwrap_or_default()
    }

    fn entries(self, stem: String, framing: Framing) -> impl Iterator<Item = Entry> {
        let (file, len) = (input::name_of(&self.path), self.count);
        self.games().map(move |(number, record)| {
            let (name, stem) = match number {
                None => (file.clone(), stem.clone()),
                Some(number) => {
                    (format!("{file}#{number}"), format!("{stem}#{number:00$}", len.to_string().len()))
                }
            };
            let content = record.and_then(|record| {
                input::note_faults(&name, &record);
                posed(record, framing)
            });
            Entry { content: content.context(name.clone()), name: Some(name), stem }
        })
    }
}

fn posed(record: Record, framing: Framing) -> Result<(Problem, Record)> {
    Ok((Problem::read(record.last_position(), framing)?, record))
}
