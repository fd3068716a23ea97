//! The problems that the command line names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use yomisuji_mate::{Framing, Problem};
use yomisuji_record::{Record, Records, is_link};

use crate::terminal::words::message;
use crate::{input, subject};

pub struct Entry {
    /// The problem's file, with its number there if the file has several.
    pub name: Option<String>,
    /// A name for the file of its solution, which no other entry has.
    pub stem: String,
    /// The problem, and the record that it was found in.
    pub content: Result<(Problem, Record)>,
}

struct File {
    path: PathBuf,
    records: Result<Records<'static>>,
    /// How many problems the file holds. A file that cannot be opened counts as one problem.
    len: usize,
}

/// A position that was typed, or files. Their problems are set up one at a time, since there may be millions.
pub struct Source {
    typed: Option<String>,
    files: Vec<File>,
    framing: Framing,
}

impl Source {
    pub fn open(words: &[String], framing: Framing) -> Source {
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
        if !are_files {
            return Source { typed: Some(words.join(" ")), files: Vec::new(), framing };
        }
        let open = |word: &String| {
            let records = input::open(Path::new(word));
            let len = records.as_ref().map_or(1, |records| records.clone().count());
            File { path: word.into(), records, len }
        };
        Source { typed: None, files: words.iter().map(open).collect(), framing }
    }

    pub fn len(&self) -> usize {
        usize::from(self.typed.is_some()) + self.files.iter().map(|file| file.len).sum::<usize>()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    pub fn entries(self) -> impl Iterator<Item = Entry> + Send {
        let Source { typed, files, framing } = self;
        let typed = typed.map(|text| Entry {
            name: None,
            stem: "problem".to_owned(),
            content: read_typed(&text, framing),
        });
        let mut stems = HashSet::new();
        let filed = files.into_iter().flat_map(move |file| {
            let stem = file.unused_stem(&mut stems);
            file.entries(stem, framing)
        });
        typed.into_iter().chain(filed)
    }
}

impl File {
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
        let (file, len) = (input::name_of(&self.path), self.len);
        let (records, error) = match self.records {
            Ok(records) => (Some(records), None),
            Err(error) => (None, Some(Err(error))),
        };
        let records = records.into_iter().flatten().map(|record| record.map_err(Into::into)).chain(error);
        records.zip(1..).map(move |(record, number)| {
            let (name, stem) = match len {
                1 => (file.clone(), stem.clone()),
                _ => (format!("{file}#{number}"), format!("{stem}#{number:00$}", len.to_string().len())),
            };
            let content = record.and_then(|record| {
                input::note_faults(&name, &record);
                Ok((Problem::read(record.last_position(), framing)?, record))
            });
            Entry { content: content.context(name.clone()), name: Some(name), stem }
        })
    }
}

/// Reads a typed problem as it would be read from a file, except that an illegal last move is an error: a game may
/// end in one, but a move that was typed is meant to be played.
fn read_typed(text: &str, framing: Framing) -> Result<(Problem, Record)> {
    let record: Record = text.parse()?;
    if let Some(foul) = record.foul() {
        let mut position = record.last_position();
        let text =
            message("mate-illegal-move", &[("number", &position.move_number()), ("move", &foul.text())]);
        foul.mv().map(|mv| position.play(mv)).transpose().context(text.clone())?;
        bail!(text);
    }
    Ok((Problem::read(record.last_position(), framing)?, record))
}
