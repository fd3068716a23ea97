//! `yomisuji convert`: records from any format to one.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{iter, mem};

use anyhow::{Result, anyhow, ensure};
use pariter::IteratorExt;
use yomisuji_files::Writer;
use yomisuji_record::{Conversion, Encoding, Format, Omission, Record, RecordFile};

use crate::output::{describe_advising, settle_folder};
use crate::terminal::words::message;
use crate::terminal::{self, plain};
use crate::{input, interrupt};

/// The [`weight`] at which games are handed to a thread: that of some twenty ordinary ones.
const CHUNK_WEIGHT: usize = 1 << 17;

/// The arguments of `convert`.
#[derive(clap::Args)]
pub struct Args {
    /// Records in any format (- for standard input)
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write a new file for each game in this folder. No file is ever replaced [default: print the records]
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// Numbered moves, with everything that a record can have
    Kif,
    /// KIF, always in UTF-8
    Kifu,
    /// Moves as newspapers print them
    Ki2,
    /// KI2, always in UTF-8
    Ki2u,
    /// A diagram of the last position
    Bod,
    /// The main line, for computer shogi
    Csa,
    /// JSON Kifu Format
    Jkf,
    /// The position line that an engine is sent
    Usi,
}

impl Target {
    fn format(self) -> Format {
        match self {
            Target::Kif | Target::Kifu => Format::Kif,
            Target::Ki2 | Target::Ki2u => Format::Ki2,
            Target::Bod => Format::Bod,
            Target::Csa => Format::Csa,
            Target::Jkf => Format::Jkf,
            Target::Usi => Format::Usi,
        }
    }

    fn encoding(self) -> Encoding {
        if matches!(self, Target::Kifu | Target::Ki2u) { Encoding::Utf8 } else { Encoding::Customary }
    }
}

pub fn run(args: Args) -> Result<()> {
    if let Some(folder) = &args.output {
        settle_folder(folder, "output", true)?;
    }
    let writer = Arc::new(Writer::reading(&args.files).without_sync());
    interrupt::exit_between_writes(&writer)?;
    let stdout = BufWriter::new(io::stdout().lock());
    let mut batch =
        Batch { args: &args, writer: &writer, stdout, printed: 0, failures: 0, omitted: BTreeSet::new() };
    let format = args.to.format();
    // To find a game's losses takes longer than to read it, so every core helps.
    let convert = move |(source, game): Game| (source, game.map(|record| (record.convert(format), record)));
    chunks(args.files.iter().flat_map(|path| games(path)))
        .parallel_map(move |chunk| Vec::from_iter(chunk.into_iter().map(convert)))
        .flatten()
        .try_for_each(|(source, game)| batch.take(&source, game))?;
    batch.stdout.flush()?;
    ensure!(batch.failures == 0, message("convert-failures", &[("failures", &batch.failures)]));
    Ok(())
}

/// Where a game was read.
struct Source {
    path: PathBuf,
    /// Its place among several in the file.
    number: Option<usize>,
    is_last: bool,
}

type Game = (Source, Result<Record>);

/// The games of a file. They are not counted first, so that a large file is parsed only once.
fn games(path: &Path) -> impl Iterator<Item = Game> {
    let mut records = (1..).zip(input::games(input::open(path))).peekable();
    iter::from_fn(move || {
        let ((number, record), is_last) = (records.next()?, records.peek().is_none());
        let number = (number > 1 || !is_last).then_some(number);
        Some((Source { path: path.to_owned(), number, is_last }, record))
    })
}

/// Small games are quicker in company, and a huge one goes alone, so that few such are in memory at once.
fn chunks(mut games: impl Iterator<Item = Game>) -> impl Iterator<Item = Vec<Game>> {
    iter::from_fn(move || {
        let (mut chunk, mut total) = (Vec::new(), 0);
        while total < CHUNK_WEIGHT
            && let Some(game) = games.next()
        {
            total += game.1.as_ref().map_or(CHUNK_WEIGHT, weight);
            chunk.push(game);
        }
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// Roughly the bytes of memory that a game takes.
fn weight(record: &Record) -> usize {
    const PART: usize = 64;
    let comments = record.nodes().flat_map(|id| record[id].comments());
    let texts =
        comments.chain(record.remarks()).map(String::as_str).chain(record.headers().map(|(_, text)| text));
    PART * record.nodes().count() + texts.map(|text| PART + text.len()).sum::<usize>()
}

struct Batch<'a> {
    args: &'a Args,
    writer: &'a Writer,
    stdout: BufWriter<io::StdoutLock<'static>>,
    printed: usize,
    failures: usize,
    /// What the games of the present file have lost.
    omitted: BTreeSet<Omission>,
}

impl Batch<'_> {
    /// A faulty file or game is reported, and the batch goes on. Only a failure to print ends it.
    fn take(&mut self, source: &Source, game: Result<(Conversion, Record)>) -> io::Result<()> {
        let name = input::name_of(&source.path);
        match game {
            Ok((conversion, record)) => {
                input::note_faults(&name, &record);
                self.omitted.extend(conversion.omitted);
                self.write(conversion.text, source)?;
            }
            Err(error) => self.fail(&error.context(name.clone())),
        }
        if source.is_last && !self.omitted.is_empty() {
            let parts: Vec<String> = mem::take(&mut self.omitted).into_iter().map(part_name).collect();
            let (format, parts) = (self.args.to.format(), parts.join(&message("summary-separator", &[])));
            input::note(&name, &message("convert-omits", &[("format", &format), ("parts", &parts)]));
        }
        Ok(())
    }

    fn write(&mut self, text: String, source: &Source) -> io::Result<()> {
        let format = self.args.to.format();
        let Some(folder) = &self.args.output else {
            let separator = if self.printed > 0 { format.separator() } else { "" };
            self.printed += 1;
            return write!(self.stdout, "{separator}{}", printable(text));
        };
        let encoding = self.args.to.encoding();
        let RecordFile { extension, bytes, .. } = RecordFile::new(&text, format, encoding);
        let stem = input::as_file(&source.path).and_then(Path::file_stem);
        let mut name = stem.unwrap_or("record".as_ref()).to_owned();
        name.push(
            source.number.map_or_else(|| format!(".{extension}"), |number| format!("-{number}.{extension}")),
        );
        let path = folder.join(name);
        match self.writer.file(&path).write(&bytes) {
            Err(error) => self.fail(&anyhow!(describe_advising(&error, "advice-other-folder"))),
            Ok(_) if encoding == Encoding::Customary && extension != format.extension() => {
                terminal::remark(message(
                    "utf8-extension",
                    &[("path", &path.display()), ("extension", &extension)],
                ));
            }
            Ok(_) => {}
        }
        Ok(())
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.failures += 1;
        terminal::report(error);
    }
}

fn part_name(part: Omission) -> String {
    let id = match part {
        Omission::Headers => "convert-headers",
        Omission::OddHeaders => "convert-odd-headers",
        Omission::Remarks => "convert-remarks",
        Omission::Moves => "convert-moves",
        Omission::Branches => "convert-branches",
        Omission::Times => "convert-times",
        Omission::Fractions => "convert-fractions",
        Omission::TotalTimes => "convert-total-times",
        Omission::Comments => "convert-comments",
        Omission::Bookmarks => "convert-bookmarks",
        Omission::Ending => "convert-ending",
        Omission::Reason => "convert-reason",
        Omission::Summary => "convert-summary",
        Omission::Foul => "convert-foul",
    };
    message(id, &[])
}

/// A terminal is not sent the control characters of a comment. A pipe gets the text whole.
fn printable(text: String) -> String {
    if io::stdout().is_terminal() { text.lines().map(|line| plain(line) + "\n").collect() } else { text }
}
