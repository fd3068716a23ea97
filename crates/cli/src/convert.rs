//! `yomisuji convert`: records from any format to one.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use yomisuji_files::Writer;
use yomisuji_record::{Encoding, Format, Omission, Record, RecordFile};

use crate::output::{describe_advising, settle_folder};
use crate::terminal::words::message;
use crate::terminal::{self, plain};
use crate::{input, interrupt};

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
    let mut batch = Batch { args: &args, writer: &writer, stdout, printed: 0, failures: 0 };
    args.files.iter().try_for_each(|path| batch.convert(path))?;
    batch.stdout.flush()?;
    ensure!(batch.failures == 0, message("convert-failures", &[("failures", &batch.failures)]));
    Ok(())
}

struct Batch<'a> {
    args: &'a Args,
    writer: &'a Writer,
    stdout: BufWriter<io::StdoutLock<'static>>,
    printed: usize,
    failures: usize,
}

impl Batch<'_> {
    /// A faulty file or game is reported, and the batch goes on. Only a failure to print ends it.
    fn convert(&mut self, path: &Path) -> io::Result<()> {
        let (name, format) = (input::name_of(path), self.args.to.format());
        let Some(records) = self.check(&name, input::open(path)) else { return Ok(()) };
        let (mut records, mut omitted) = ((1..).zip(records).peekable(), BTreeSet::new());
        while let Some((number, record)) = records.next() {
            let number = (number > 1 || records.peek().is_some()).then_some(number);
            let Some(record) = self.check(&name, record.map_err(Into::into)) else { continue };
            input::note_faults(&name, &record);
            omitted.extend(record.omitted_by(format));
            self.write(&record, path, number)?;
        }
        if !omitted.is_empty() {
            let parts: Vec<String> = omitted.into_iter().map(part_name).collect();
            input::note(
                &name,
                &message(
                    "convert-omits",
                    &[("format", &format), ("parts", &parts.join(&message("summary-separator", &[])))],
                ),
            );
        }
        Ok(())
    }

    /// `number` is the game's place among several in its file.
    fn write(&mut self, record: &Record, source: &Path, number: Option<usize>) -> io::Result<()> {
        let format = self.args.to.format();
        let Some(folder) = &self.args.output else {
            let separator = if self.printed > 0 { format.separator() } else { "" };
            self.printed += 1;
            return write!(self.stdout, "{separator}{}", printable(record.write(format)));
        };
        let encoding = self.args.to.encoding();
        let RecordFile { extension, bytes, .. } = record.to_file(format, encoding);
        let stem = input::as_file(source).and_then(Path::file_stem);
        let mut name = stem.unwrap_or("record".as_ref()).to_owned();
        name.push(number.map_or_else(|| format!(".{extension}"), |number| format!("-{number}.{extension}")));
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

    fn check<T>(&mut self, name: &str, result: Result<T>) -> Option<T> {
        result.with_context(|| name.to_owned()).inspect_err(|error| self.fail(error)).ok()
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
