//! The arguments of `go`.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};
use std::time::Duration;

use yomisuji_board::Move;

use super::clocks::{self, Clocks};

const MAX_PERFT_DEPTH: u32 = 32;

/// What a `go` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    #[default]
    BestMove,
    Mate(Duration),
    Perft(u32),
}

#[derive(Debug, Default)]
pub(crate) struct Go {
    pub(crate) task: Task,
    pub(crate) ponder: bool,
    pub(crate) infinite: bool,
    pub(crate) clocks: Clocks,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) only: Vec<Move>,
    /// The first word that is no argument. Such words are passed over, as the protocol asks.
    pub(crate) unknown: Option<String>,
    /// The first argument that cannot be read. The rest still tell what kind of answer is due, and when.
    pub(crate) error: Option<String>,
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

impl Go {
    pub(super) fn parse(text: &str) -> Go {
        let (mut go, mut words) = (Go::default(), text.split_whitespace().peekable());
        while let Some(word) = words.next() {
            if let Err(expected) = go.read(word, &mut words) {
                go.error.get_or_insert_with(|| format!("`{word}` must be followed by {expected}"));
            }
        }
        go
    }

    fn read(&mut self, word: &str, words: &mut Words<'_>) -> Result<(), &'static str> {
        match word {
            "ponder" => self.ponder = true,
            "infinite" => self.infinite = true,
            "btime" => self.clocks.main[0] = Some(milliseconds(words)?),
            "wtime" => self.clocks.main[1] = Some(milliseconds(words)?),
            "binc" => self.clocks.increment[0] = Some(milliseconds(words)?),
            "winc" => self.clocks.increment[1] = Some(milliseconds(words)?),
            "byoyomi" => self.clocks.byoyomi = Some(milliseconds(words)?),
            "movetime" => self.clocks.move_time = Some(milliseconds(words)?),
            "depth" => self.depth = Some(take(words).ok_or("a number of plies")?),
            "nodes" => self.nodes = Some(take(words).ok_or("a number of nodes")?),
            "searchmoves" => self.only.extend(std::iter::from_fn(|| take::<Move>(words))),
            "mate" => {
                self.task = Task::Mate(Duration::MAX);
                if words.next_if_eq(&"infinite").is_none() && words.peek().is_some() {
                    self.task = Task::Mate(clocks::duration(milliseconds(words)?));
                }
            }
            "perft" => {
                self.task = Task::Perft(0);
                let depth = take(words).filter(|depth| (1..=MAX_PERFT_DEPTH).contains(depth));
                self.task = Task::Perft(depth.ok_or("a depth from 1 to 32")?);
            }
            _ => _ = self.unknown.get_or_insert_with(|| word.to_owned()),
        }
        Ok(())
    }
}

/// Takes the next word only if it is a `T`.
fn take<T: FromStr>(words: &mut Words<'_>) -> Option<T> {
    words.peek()?.parse().ok().inspect(|_| _ = words.next())
}

fn milliseconds(words: &mut Words<'_>) -> Result<f64, &'static str> {
    // Rust reads the word `infinity` as a number.
    take(words).filter(|time: &f64| time.is_finite()).ok_or("a time in milliseconds")
}
