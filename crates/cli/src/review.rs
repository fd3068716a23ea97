//! `yomisuji review`: where a game went wrong.

mod delivery;
mod output;
mod team;

use std::io::{self, IsTerminal};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use yomisuji_files::Writer;
use yomisuji_record::{Notation, Record};
use yomisuji_review::{Effort, Review, Reviewer};

use crate::input::{self, Input};
use crate::options::{self, EvalArgs};
use crate::output::has_extension;
use crate::terminal::words::message;
use crate::{interrupt, terminal};
use delivery::Delivery;
use output::Plan;
use team::Team;

/// The arguments of `review`.
#[derive(clap::Args)]
pub struct Args {
    /// KIF, KI2, CSA, JKF or PSN records, or USI position lines; - is standard input [default: standard input]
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
    /// for several games an index
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write the page and open it in the browser. Several games go into the folder NAME.review, and their index
    /// is opened
    #[arg(long)]
    open: bool,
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
            let can_be_read = input::as_file(path).is_none() || path.exists() && !path.is_dir();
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
    let writer = Arc::new(Writer::reading(&args.files));
    interrupt::exit_between_writes(&writer)?;
    let plan = Plan::new(&args.files, &args.html, &args.kif, args.output.as_deref())?;
    ensure!(!lacks_input, message("review-no-input", &[]));
    let inputs: Vec<Input> = args.files.iter().map(Input::read).collect();
    let mut files = Vec::new();
    for input in &inputs {
        files.extend(plan.files(input, &writer)?);
    }

    let effort = args.time.map_or(Effort::Nodes(args.nodes), Effort::Time);
    let team = Team::new(args.threads.unwrap_or_else(options::cores), &args.eval.load()?, effort)?;
    let mut delivery = Delivery::new(&args, &writer);
    let mut failures = 0;
    let games =
        inputs.into_iter().flat_map(|input| iter::repeat(input::name_of(&input.path)).zip(input.games()));
    for ((file, (number, record)), own_files) in games.zip(&files) {
        let numbered = |number| message("source-game", &[("file", &file), ("game", &number)]);
        let name = number.map_or_else(|| file.clone(), numbered);
        let review = review(record, &name, &team).map(|review| review.with_source(&file, number));
        match review.and_then(|review| delivery.deliver(&name, &review, own_files)) {
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                terminal::report(&error);
                failures += 1;
            }
            Ok(()) => {}
        }
    }
    if let Some(path) = delivery.finish(plan.index(files.len()))?.filter(|_| args.open) {
        // The cause is left out, since it would be "no such file" for a launcher that is missing.
        open::that(std::path::absolute(&path)?)
            .map_err(|_| anyhow!(message("review-cannot-open", &[("path", &path.display())])))?;
    }
    ensure!(failures == 0, message("review-failures", &[("failures", &failures), ("count", &files.len())]));
    Ok(())
}

fn review(record: Result<Record>, name: &str, team: &Team) -> Result<Review> {
    let start = |record: Record| {
        input::note_warnings(name, &record);
        Reviewer::new(record).map_err(|_| anyhow!(message("review-no-moves", &[])))
    };
    team.review(record.and_then(start).with_context(|| name.to_owned())?, name)
}
