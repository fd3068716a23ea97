//! `yomisuji book merge` and `yomisuji book convert`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use yomisuji_book::Counts;

use super::store::{self, Target};
use crate::terminal::words::message;

#[derive(clap::Args)]
pub struct MergeArgs {
    /// The books. Of two scores from equally deep searches, the earlier book's stands
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,
    /// The new book: .db, .ybb or .sbk, or .kif for a record with branches
    #[arg(long, short, value_name = "BOOK")]
    output: PathBuf,
    /// Add the counts and results, for books built from different games [default: keep the larger, for copies of one book]
    #[arg(long)]
    add_counts: bool,
}

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// The book: .db, .ybb, .sbk or Apery's .bin
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    /// The new book: .db, .ybb or .sbk, or .kif for a record with branches
    #[arg(long, short, value_name = "BOOK")]
    output: PathBuf,
    /// Start the KIF at this position: moves, an SFEN or a record's file
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
}

pub fn merge(args: MergeArgs) -> Result<()> {
    let target = Target::new(&args.output, &args.books)?;
    let mut book = store::load(&args.books[0])?;
    for other in &args.books[1..] {
        book.merge(&store::load(other)?, if args.add_counts { Counts::Sum } else { Counts::Larger });
    }
    book.back_up();
    target.write(&book, &book.start())
}

pub fn convert(args: ConvertArgs) -> Result<()> {
    let target = Target::new(&args.output, std::slice::from_ref(&args.book))?;
    ensure!(target.is_kif() || args.from.is_none(), message("book-from-needs-kif", &[]));
    let book = store::load(&args.book)?;
    let root = super::root(args.from.as_slice(), &book)?;
    ensure!(args.from.is_none() || !book.choices(&root).moves.is_empty(), message("book-from-unknown", &[]));
    target.write(&book, &root)
}
