//! `yomisuji "genfens N seed S book None" quit`: starting positions for OpenBench's self-play.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use yomisuji_board::Position;
use yomisuji_player::{Player, Starts};

use crate::terminal;

/// The request, if the first argument is one. OpenBench passes it as a single argument, so clap cannot.
pub fn request() -> Option<String> {
    std::env::args_os().nth(1)?.into_string().ok().filter(|first| first.starts_with("genfens "))
}

pub fn run(request: &str) -> Result<()> {
    let ["genfens", count, "seed", seed, "book", book] = Vec::from_iter(request.splitn(6, ' '))[..] else {
        bail!("expected `genfens N seed S book FILE`, with `None` for no file");
    };
    let count: usize = count.parse().with_context(|| format!("{count} is no number of positions"))?;
    let seed = seed.parse().with_context(|| format!("{seed} is no seed"))?;
    let mut starts = Starts::new(Player::default(), seed);
    if book.trim_end() != "None" {
        starts = starts.from_roots(read_roots(book).context(book.to_owned())?);
    }
    for _ in 0..count {
        let start = starts.next().context("the book leads to no more level positions")?;
        terminal::print(format_args!("info string genfens {}", start.to_sfen()))?;
    }
    Ok(())
}

fn read_roots(path: &str) -> Result<Vec<Position>> {
    let text = fs::read_to_string(path)?;
    let roots = Starts::parse(&text).map(|(number, _, root)| root.with_context(|| format!("line {number}")));
    let roots: Vec<Position> = roots.collect::<Result<_>>()?;
    ensure!(!roots.is_empty(), "it holds no position");
    Ok(roots)
}
