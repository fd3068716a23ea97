//! `yomisuji review`: where a game went wrong.

mod batch;
mod output;
mod team;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use console::style;
use yomisuji_record::{Encoding, Format, Notation, Record};
use yomisuji_review::{Effort, Emphasis, Grade, Index, Output, Review, Reviewer};

use crate::options::{self, EvalArgs};
use crate::terminal;
use crate::terminal::words::{message, words};
use batch::{Game, Input};
use output::{Files, Plan};
use team::Team;

/// The arguments of `review`.
#[derive(clap::Args)]
pub struct Args {
    /// KIF, KI2, CSA or JKF records, or USI position lines; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Spend about this many nodes on a position, on average: suspect moves get more
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..))]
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
    #[arg(long, value_name = "PATH")]
    html: Option<Option<PathBuf>>,
    /// Write the record with the analysis in its comments, to a file or into a folder [default: NAME.review.kif]
    #[arg(long, value_name = "PATH")]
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
    /// With `--output`, `--html` and `--kif` take no path, so a word after one of them is a record. `--open`
    /// needs a page, and for several games the folder that gets an index.
    fn settle_outputs(&mut self) {
        if self.output.is_some() {
            let records = [&mut self.html, &mut self.kif].into_iter().flatten().filter_map(Option::take);
            self.files.splice(..0, records);
            if self.html.is_none() && self.kif.is_none() {
                (self.html, self.kif) = (Some(None), Some(None));
            }
        }
        if self.open && self.html.get_or_insert(None).is_none() && self.output.is_none() {
            // A pipe can be read only once.
            let files = self.files.iter().filter(|path| path.is_file());
            if files.clone().map(|path| Input::read(path).count).sum::<usize>() > 1 {
                self.output = files.map(|first| first.with_extension("review")).next();
            }
        }
    }
}

pub fn run(mut args: Args) -> Result<()> {
    args.settle_outputs();
    let lacks_input = args.files.is_empty() && io::stdin().is_terminal();
    if args.files.is_empty() {
        args.files.push("-".into());
    }
    let mut plan = Plan::new(&args.files, &args.html, &args.kif, args.output.as_deref())?;
    ensure!(!lacks_input, message("review-no-input", &[]));
    let inputs: Vec<Input> = args.files.iter().map(|path| Input::read(path)).collect();
    let files = inputs.iter().map(|input| plan.files(input)).collect::<Result<Vec<_>>>()?.concat();
    let index_path = plan.index(files.len())?;

    let effort = args.time.map_or(Effort::Nodes(args.nodes), Effort::Time);
    let mut team = Team::new(args.threads.unwrap_or_else(options::cores), &args.eval.load()?, effort)?;
    let (mut index, mut failures) = (Index::default(), 0);
    let mut front_page = None;
    for (game, own_files) in inputs.into_iter().flat_map(Input::games).zip(&files) {
        let result =
            review(game, &mut team).and_then(|review| deliver(&review, own_files, &mut index, &args));
        match result {
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                terminal::report(&error);
                failures += 1;
            }
            Ok(()) => front_page = front_page.or(own_files.page.as_ref()),
        }
    }
    if let Some(path) = index_path.as_ref().filter(|_| !index.is_empty()) {
        output::write(path, Output::Index, index.html(words().language()).as_bytes())?;
        front_page = Some(path);
    }
    if let Some(path) = front_page.filter(|_| args.open) {
        // The cause would be "no such file" for a launcher that is missing.
        open::that(std::path::absolute(path)?).map_err(|cause| {
            anyhow!("{}: {cause}", message("review-cannot-open", &[("path", &path.display())]))
        })?;
    }
    ensure!(failures == 0, message("review-failures", &[("failures", &failures), ("count", &files.len())]));
    Ok(())
}

fn review(game: Game, team: &mut Team) -> Result<Review> {
    let name = game.name();
    let start = |record: Record| {
        crate::input::note_warnings(&name, &record);
        Reviewer::new(record).map_err(|_| anyhow!(message("review-no-moves", &[])))
    };
    let reviewer = game.record.and_then(start).with_context(|| name.clone())?;
    Ok(team.review(reviewer, &name)?.with_source(&game.file, game.number))
}

/// Each output is tried, even if an earlier one fails: the search was dear.
fn deliver(review: &Review, files: &Files, index: &mut Index, args: &Args) -> Result<()> {
    let summary =
        || review.summary(words()).worst(args.worst).notation(args.notation).painted(paint).to_string();
    let printed = terminal::print(if args.json { review.json() } else { summary() });
    let page = files.page.as_ref().map(|path| {
        output::write(path, Output::Page, review.html(words().language()).as_bytes())
            .inspect(|()| index.add(review, &path.file_name().unwrap_or_default().to_string_lossy()))
    });
    let kif = files.kif.as_ref().map(|path| {
        output::write(path, Output::Kif, &review.annotated(words()).to_bytes(Format::Kif, encoding(path)))
    });
    page.into_iter().chain(kif).chain([printed.map_err(Into::into)]).collect()
}

fn encoding(path: &Path) -> Encoding {
    let is_kifu = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kifu"));
    if is_kifu { Encoding::Utf8 } else { Encoding::Customary }
}

fn paint(emphasis: Emphasis, text: &str) -> String {
    match emphasis {
        Emphasis::Grade(Grade::Blunder) => style(text).red(),
        Emphasis::Grade(Grade::Mistake) => style(text).yellow(),
        Emphasis::Grade(_) => style(text).cyan(),
        Emphasis::MissedMate => style(text).magenta(),
        _ => style(text).bold(),
    }
    .to_string()
}
