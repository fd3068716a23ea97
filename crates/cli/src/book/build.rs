//! `yomisuji book build`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use walkdir::WalkDir;
use yomisuji_board::Color;
use yomisuji_book::{Builder, Selection};

use super::store::Target;
use crate::output::has_extension;
use crate::terminal::words::message;
use crate::{input, options, terminal};

/// The files that are taken from a folder.
const EXTENSIONS: [&str; 9] = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "psn", "usi", "sfen"];

#[derive(clap::Args)]
pub struct Args {
    /// Game records of any format, or folders of them; - is standard input
    #[arg(value_name = "RECORDS", required = true)]
    records: Vec<PathBuf>,
    /// The new book: .db, .ybb or .sbk, or .kif for a record with branches
    #[arg(long, short, value_name = "BOOK")]
    output: PathBuf,
    /// Take only the games of the player whose name holds this
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// With --player, take only the games played as this side. Without, take only this side's moves
    #[arg(long, ignore_case = true, value_parser = super::side())]
    side: Option<Color>,
    /// Take this many plies of each line
    #[arg(long, value_name = "PLIES", default_value_t = Selection::default().plies, value_parser = options::number(1_usize, None))]
    depth: usize,
}

pub fn run(args: Args) -> Result<()> {
    let target = Target::new(&args.output, &args.records)?;
    let mut selection = Selection::default();
    selection.player = args.player;
    selection.side = args.side;
    selection.plies = args.depth;
    let mut builder = Builder::new(selection);
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{pos} {elapsed}")?)
        .with_finish(ProgressFinish::AndClear);
    let (mut taken, mut failures) = (0, 0);
    for path in args.records.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?.concat() {
        for record in input::games(input::open(&path)) {
            bar.inc(1);
            match record.with_context(|| input::name_of(&path)) {
                Ok(record) => taken += u64::from(builder.add(&record)),
                Err(error) => {
                    bar.suspend(|| terminal::report(&error));
                    failures += 1;
                }
            }
        }
    }
    bar.finish_and_clear();
    let count = bar.position();
    ensure!(taken > 0, message("book-build-nothing", &[("count", &count)]));
    terminal::note(message(
        "book-build-done",
        &[("taken", &taken), ("count", &count), ("plies", &args.depth)],
    ));
    let book = builder.finish();
    target.write(&book, &book.start())?;
    ensure!(failures == 0, message("book-build-failures", &[("count", &failures)]));
    Ok(())
}

/// The path itself, or the records at any depth of a folder.
fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let file = entry?.into_path();
        if EXTENSIONS.iter().any(|extension| has_extension(&file, extension)) && file.is_file() {
            files.push(file);
        }
    }
    Ok(files)
}
