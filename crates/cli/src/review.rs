//! `yomisuji review`: where a game went wrong.

mod batch;
mod delivery;
mod folder;
mod output;
mod team;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use yomisuji_book::Book;
use yomisuji_files::Writer;
use yomisuji_record::{Notation, Record};
use yomisuji_review::{Effort, Review, Reviewer};

use crate::input::{self, Input};
use crate::options::{self, EvalArgs};
use crate::output::has_extension;
use crate::terminal::words::message;
use crate::{interrupt, terminal};
use batch::{Batch, Game, Repeats};
use delivery::Delivery;
use folder::Shelf;
use output::Plan;
use team::Team;

/// The arguments of `review`.
#[derive(clap::Args)]
pub struct Args {
    /// KIF, KI2, CSA, JKF or PSN records, or USI position lines; - is standard input. Of a folder, only the new
    /// games are searched, and all go into FOLDER/review with an index [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Spend about this many nodes on a position, on average: suspect moves get more
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = options::number(1_u64, None))]
    nodes: u64,
    /// Spend about this long on a position instead, such as 2, 0.5 or 500ms
    #[arg(long, value_name = "SECONDS", value_parser = options::duration, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<usize>,
    #[command(flatten)]
    eval: EvalArgs,
    /// Mark where each side left this opening book, and what it offered
    #[arg(long, value_name = "PATH")]
    book: Option<PathBuf>,
    /// Grade the record's variations too
    #[arg(long)]
    variations: bool,
    /// List at most this many of each side's worst moves
    #[arg(long, value_name = "N", default_value_t = 3)]
    worst: usize,
    /// How the summary shows moves
    #[arg(long, default_value = "japanese", value_parser = options::notation())]
    notation: Notation,
    /// Write a page to step through the game in, to a file or into a folder [default: NAME.review.html]
    #[arg(long, value_name = "PATH", require_equals = true, value_parser = options::path_after_equals())]
    html: Option<Option<PathBuf>>,
    /// Write the record with the analysis in its comments, to a file or into a folder [default: NAME.review.kif]
    #[arg(long, value_name = "PATH", require_equals = true, value_parser = options::path_after_equals())]
    kif: Option<Option<PathBuf>>,
    /// Write into this folder: the page and the annotated record, or the one that --html or --kif asks for, and
    /// an index of all the games there
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write the page and open it in the browser. Several games go into the folder NAME.review, and their index
    /// is opened
    #[arg(long)]
    open: bool,
    /// Write the problems of the player of the most games beside the index, as deck.json, for ShogiHome
    #[arg(long)]
    deck: bool,
    /// Print each game as one line of JSON, in place of the summary
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Refuses `review game.kif --kif out.kif`, in which `out.kif` would be taken for a record. A word after `--html` or
    /// `--kif` is one only if it can be, and is the first or `--output` says where the files go.
    fn refuse_path_without_equals(&self) -> Result<()> {
        let words = Vec::from_iter(wild::args_os());
        let is_record = |path: &Path| {
            let can_be_read =
                input::as_file(path).is_none() || path.exists() && (!path.is_dir() || self.files.len() == 1);
            (path == self.files[0] || self.output.is_some()) && can_be_read && !has_extension(path, "html")
        };
        for [option, word] in words.array_windows() {
            let is_output =
                (option == "--html" || option == "--kif") && self.files.iter().any(|file| file == word);
            let args = [("option", &option.display() as _), ("path", &word.display() as _)];
            ensure!(!is_output || is_record(word.as_ref()), message("review-needs-equals", &args));
        }
        Ok(())
    }

    /// `--output` alone asks for both files. `--open` needs a page, and for several games the folder that gets an index.
    fn settle_outputs(&mut self) -> Result<()> {
        self.refuse_path_without_equals()?;
        if let Some(folder) = self.files.iter().find(|path| path.is_dir()) {
            // The pages are what remembers a folder's games.
            ensure!(!matches!(self.html, Some(Some(_))), message("review-folder-needs-output", &[]));
            self.output.get_or_insert_with(|| folder.join(folder::REVIEWS));
            if self.kif.is_some() {
                self.html = Some(None);
            }
        }
        if self.output.is_some() && self.html.is_none() && self.kif.is_none() {
            (self.html, self.kif) = (Some(None), Some(None));
        }
        if self.open && self.html.get_or_insert(None).is_none() && self.output.is_none() {
            // A pipe can be read only once.
            let files = self.files.iter().filter(|path| path.is_file());
            if files.clone().map(|path| Input::read(path).count).sum::<usize>() > 1 {
                self.output = files.map(|first| first.with_extension("review")).next();
            }
        }
        Ok(())
    }
}

pub fn run(mut args: Args) -> Result<()> {
    args.settle_outputs()?;
    let lacks_input = args.files.is_empty() && io::stdin().is_terminal();
    if args.files.is_empty() {
        args.files.push("-".into());
    }
    let (folders, named): (Vec<_>, Vec<_>) = args.files.iter().cloned().partition(|path| path.is_dir());
    let mut found = Vec::new();
    for folder in &folders {
        found.extend(folder::records(folder)?);
    }
    let has_reviews = args.output.as_ref().is_some_and(|output| output.is_dir());
    ensure!(
        !named.is_empty() || !found.is_empty() || has_reviews,
        message("review-no-records", &[("path", &args.files[0].display())])
    );
    let paths = Vec::from_iter(named.iter().chain(found.iter().map(|input| &input.path)).cloned());
    let writer = Arc::new(Writer::reading(&paths));
    interrupt::exit_between_writes(&writer)?;
    let plan = Plan::new(&paths, &args.html, &args.kif, args.output.as_deref())?;
    ensure!(!args.deck || plan.shelf().is_some(), message("review-deck-needs-folder", &[]));
    ensure!(!lacks_input, message("review-no-input", &[]));
    let book = args
        .book
        .as_ref()
        .map(|path| Book::open(path).with_context(|| path.display().to_string()))
        .transpose()?;

    let shelf = plan.shelf().map(Shelf::open).transpose()?;
    let mut batch = Batch::new(&plan, &writer, shelf.as_ref().map(|shelf| &shelf.index));
    named.iter().try_for_each(|path| batch.add(Input::read(path), Repeats::Reviewed))?;
    found.into_iter().try_for_each(|input| batch.add(input, Repeats::Skipped))?;
    if let Some(folder) = plan.shelf().filter(|_| batch.skipped > 0) {
        let counts = [
            ("skipped", &batch.skipped as _),
            ("count", &batch.len() as _),
            ("folder", &folder.display() as _),
        ];
        terminal::remark(message("review-skipped", &counts));
    }
    let gets_index = args.deck || !folders.is_empty() || batch.len() > 1 || batch.known() > 1;

    let effort = args.time.map_or(Effort::Nodes(args.nodes), Effort::Time);
    let team = Team::new(args.threads.unwrap_or_else(options::cores), &args.eval.load()?, effort)?;
    let mut delivery = Delivery::new(&args, &writer, shelf.filter(|_| gets_index));
    let (count, mut failures) = (batch.len(), 0);
    for Game { file, number, record, files } in batch.games() {
        let numbered = |number| message("source-game", &[("file", &file), ("game", &number)]);
        let name = number.map_or_else(|| file.clone(), numbered);
        let review = review(record, &name, &team, args.variations, book.as_ref());
        match review.and_then(|review| delivery.deliver(&name, &review.with_source(&file, number), &files)) {
            Err(error) if count == 1 && folders.is_empty() => return Err(error),
            Err(error) => {
                terminal::report(&error);
                failures += 1;
            }
            Ok(()) => {}
        }
    }
    if let Some(path) = delivery.finish()?.filter(|_| args.open) {
        crate::output::open(&path)?;
    }
    ensure!(failures == 0, message("review-failures", &[("failures", &failures), ("count", &count)]));
    Ok(())
}

fn review(
    record: Result<Record>,
    name: &str,
    team: &Team,
    has_variations: bool,
    book: Option<&Book>,
) -> Result<Review> {
    let start = |record: Record| {
        input::note_warnings(name, &record);
        Reviewer::new(record).map_err(|_| anyhow!(message("review-no-moves", &[])))
    };
    let grade = |reviewer| {
        let review = team.review(reviewer, name)?;
        let Some(book) = book else { return Ok(review) };
        review.with_book(book).with_context(|| name.to_owned())
    };
    let review = grade(record.and_then(start).with_context(|| name.to_owned())?)?;
    let variations = Reviewer::of_variations(review.record()).take_while(|_| has_variations);
    let variations = variations.map(grade).collect::<Result<_>>()?;
    Ok(review.with_variations(variations))
}
