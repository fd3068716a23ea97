//! `yomisuji book check`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use yomisuji_board::{Color, Position};
use yomisuji_book::{Findings, Sample};
use yomisuji_record::Notation;

use super::store;
use crate::terminal::words::message;
use crate::{options, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The book: .db, .ybb, .sbk or Apery's .bin
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    /// Also list the likeliest lines in which this side has no move
    #[arg(long, ignore_case = true, value_parser = super::side())]
    side: Option<Color>,
    /// Take this position for the book's start: moves, an SFEN or a record's file
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// List at most this many examples of each finding
    #[arg(long, value_name = "N", default_value_t = 5)]
    examples: usize,
    /// How moves are shown
    #[arg(long, default_value = "japanese", value_parser = options::notation())]
    notation: Notation,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let reading = store::open(&args.book)?;
    let (root, size) = (super::root(args.from.as_slice(), &reading.book)?, store::size(&reading.book));
    let findings = reading.check(&root, args.side, args.examples);
    if args.json {
        terminal::print(serde_json::to_string(&findings)?)?;
    } else {
        terminal::print([vec![size], lines(&findings, &root, args.notation)].concat().join("\n"))?;
    }
    ensure!(!findings.has_faults(), message("book-check-faults", &[("path", &args.book.display())]));
    Ok(())
}

fn lines(findings: &Findings, root: &Position, notation: Notation) -> Vec<String> {
    let heading = |id: &str, count: usize| {
        (count > 0).then(|| message(&format!("book-check-{id}"), &[("count", &count)]))
    };
    let unread = (!findings.unread.is_empty())
        .then(|| message("book-not-read", &[("what", &store::listed(&findings.unread))]));
    let mut lines = Vec::from_iter(unread.into_iter().chain(heading("misplaced", findings.misplaced)));
    let places = |sample: &Sample| {
        let moves = |moves: &[_]| String::from_iter(moves.iter().map(|mv| format!(" {mv}")));
        Vec::from_iter(
            sample.examples.iter().map(|example| format!("  {}{}", example.sfen, moves(&example.moves))),
        )
    };
    for (id, sample) in [
        ("illegal-moves", &findings.illegal_moves),
        ("illegal-replies", &findings.illegal_replies),
        ("unreachable", &findings.unreachable),
        ("unscored", &findings.unscored),
    ] {
        lines.extend(heading(id, sample.count).into_iter().chain(places(sample)));
    }
    lines.extend(
        heading("stale", findings.stale_scores).into_iter().chain(heading("holes", findings.holes.count)),
    );
    let line = |moves: &[_]| if moves.is_empty() { root.to_sfen() } else { notation.line(root, moves) };
    lines.extend(findings.holes.examples.iter().map(|hole| format!("  {}", line(&hole.moves))));
    if !findings.has_faults() {
        lines.push(message("book-check-sound", &[]));
    }
    lines
}
