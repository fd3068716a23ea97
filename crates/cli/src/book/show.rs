//! `yomisuji book show`.

use std::path::PathBuf;

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str};
use yomisuji_board::{Color, Position};
use yomisuji_book::{BookGraph, Candidate, Choices};
use yomisuji_files::{Placement, Seal, Writer};
use yomisuji_record::Notation;

use super::{page, store};
use crate::output::{self, Destination};
use crate::terminal::words::message;
use crate::terminal::{self, plain};
use crate::{options, subject};

/// The table shows this many plies of a line. JSON has them all.
const SHOWN_PLIES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// The book: .db, .ybb, .sbk or Apery's .bin
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    /// Moves, an SFEN or a record's file [default: the book's start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// How moves and the board are shown
    #[arg(long, default_value = "japanese", value_parser = options::notation())]
    notation: Notation,
    /// Print the moves as JSON
    #[arg(long, conflicts_with_all = ["html", "open"])]
    json: bool,
    /// Write a page in which to walk the book from this position, in place of the list [default: BOOK.html]
    #[arg(long, value_name = "PATH", require_equals = true, value_parser = options::path_after_equals())]
    html: Option<Option<PathBuf>>,
    /// Write the page and open it in the browser
    #[arg(long)]
    open: bool,
}

pub fn run(args: Args) -> Result<()> {
    let given = super::given_position(&args.position)?;
    let book = store::load(&args.book)?;
    let position = given.unwrap_or_else(|| book.start());
    if args.html.is_some() || args.open {
        return write_page(&args, &book, &position);
    }
    let choices = book.choices(&position);
    Ok(terminal::print(if args.json {
        serde_json::to_string(&choices)?
    } else {
        text(&position, &choices, args.notation)
    })?)
}

/// A later page of the same book replaces the last, unless that was edited.
fn write_page(args: &Args, book: &BookGraph, root: &Position) -> Result<()> {
    let name = args.book.file_name().unwrap_or_default();
    let destination = match args.html.clone().flatten() {
        Some(path) if output::settle_folder(&path, "--html", false)? => {
            Destination::Derived(path.join(name).with_extension("html"))
        }
        Some(path) => Destination::Named(path),
        None => Destination::Derived(args.book.with_extension("html")),
    };
    let (writer, seal) =
        (Writer::reading([&args.book]), Seal::new(Placement::Html, [name.as_encoded_bytes()]));
    destination.check(&writer, &seal)?;
    let html = page::html(book, name.display().to_string(), root, args.notation);
    let path = destination.write(&writer, seal, html.as_bytes())?;
    output::announce(&path);
    if args.open {
        output::open(&path)?;
    }
    Ok(())
}

fn text(position: &Position, choices: &Choices, notation: Notation) -> String {
    let mut lines = vec![subject::board(position, notation)];
    lines.extend(choices.comment.lines().map(plain));
    lines.push(String::new());
    if choices.moves.is_empty() {
        lines.push(message("book-show-none", &[]));
        return lines.join("\n");
    }
    let heading = ["move", "score", "depth", "count", "results", "line"]
        .map(|id| message(&format!("book-column-{id}"), &[]));
    let rows = Vec::from_iter(choices.moves.iter().map(|candidate| cells(position, candidate, notation)));
    let width = |column: usize| {
        rows.iter().chain([&heading]).map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    };
    let aligned = |row: &[String; 6]| {
        let side = |column| if column == 0 { Alignment::Left } else { Alignment::Right };
        let used = (0..5).filter(|&column| rows.iter().any(|row| !row[column].is_empty()));
        let cells =
            used.map(|column| format!("{}  ", pad_str(&row[column], width(column), side(column), None)));
        (String::from_iter(cells) + &row[5]).trim_end().to_owned()
    };
    lines.push(aligned(&heading));
    for (row, candidate) in rows.iter().zip(&choices.moves) {
        lines.push(aligned(row));
        lines.extend(candidate.comment.lines().map(|line| format!("    {}", plain(line))));
    }
    lines.join("\n")
}

/// A row of the table. The score and the results are for the side to move.
fn cells(position: &Position, candidate: &Candidate, notation: Notation) -> [String; 6] {
    let mark = candidate.mark.map(|mark| format!(" {}", message(&format!("book-mark-{mark}"), &[])));
    let results = candidate.results.map(|results| {
        let [won, lost] = if position.side_to_move() == Color::Black {
            [results.black, results.white]
        } else {
            [results.white, results.black]
        };
        format!("{won}-{lost}-{}", results.games.saturating_sub(won).saturating_sub(lost))
    });
    let mut line = notation.each(position, &candidate.line).split_off(1);
    if line.len() > SHOWN_PLIES {
        line.splice(SHOWN_PLIES.., ["…".to_owned()]);
    }
    [
        Some(notation.one(position, candidate.mv) + &mark.unwrap_or_default()),
        candidate.score.map(|score| if score > 0 { format!("+{score}") } else { score.to_string() }),
        candidate.depth.map(|depth| depth.to_string()),
        candidate.count.map(|count| count.to_string()),
        results,
        Some(line.join(" ")),
    ]
    .map(Option::unwrap_or_default)
}
