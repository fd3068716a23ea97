//! The arguments of `go` and `ponderhit`.

use std::fmt;
use std::time::Duration;

use yomisuji_board::Move;

use super::ParseError;
use super::words::{Words, write_field, write_list};

const MAX_PERFT_DEPTH: u32 = 32;
const TIME: &str = "a time in milliseconds";

/// What a `go` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// A move, which comes as `bestmove`.
    #[default]
    BestMove,
    /// `go mate`: a mate by checks, within this time if there is one. It comes as `checkmate`.
    Mate(Option<Duration>),
    /// `go perft`: count the sequences of this many legal moves.
    Perft(u32),
}

/// The times that come with `go` and `ponderhit`. Pairs have Black's first. They are sent in whole
/// milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clocks {
    /// `btime` and `wtime`, in milliseconds. A time is negative if that side has already spent some of its increment.
    pub main: [Option<i64>; 2],
    /// `binc` and `winc`.
    pub increment: [Option<Duration>; 2],
    /// `byoyomi`: what a move may take once the main time is gone.
    pub byoyomi: Option<Duration>,
    /// `movestogo`: the moves that the main time must last for.
    pub moves_to_go: Option<u32>,
    /// `movetime`: the time to spend on this move.
    pub move_time: Option<Duration>,
}

/// The arguments of `go`. The default is a bare `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go {
    /// The kind of answer that is asked for.
    pub task: Task,
    /// `ponder`: the last move of the position is a guess, and the answer waits for `ponderhit` or `stop`.
    pub ponder: bool,
    /// `infinite`: the answer waits for `stop`.
    pub infinite: bool,
    /// The clocks and other times.
    pub clocks: Clocks,
    /// `depth`: the greatest depth to search, in plies.
    pub depth: Option<u32>,
    /// `nodes`: the most nodes to search.
    pub nodes: Option<u64>,
    /// `searchmoves`: the only first moves to consider. An empty list allows every move.
    pub search_moves: Vec<Move>,
}

/// All that can be read of a `go`. Even a malformed one tells what kind of answer is due, and when.
#[derive(Debug, Default)]
pub(crate) struct PartialGo {
    pub(crate) go: Go,
    /// The first word that is not an argument. Such words are passed over, as the protocol asks.
    pub(crate) unknown: Option<String>,
    /// The error of the first argument that cannot be read.
    pub(crate) error: Option<String>,
}

impl PartialGo {
    pub(crate) fn parse(arguments: &str) -> PartialGo {
        let (mut partial, mut words) = (PartialGo::default(), Words::new(arguments));
        while let Some(word) = words.next() {
            if let Err(expected) = partial.read(word, &mut words) {
                partial.error.get_or_insert_with(|| format!("`{word}` must be followed by {expected}"));
            }
        }
        partial
    }

    pub(super) fn complete(self) -> Result<Go, ParseError> {
        self.error.map(ParseError).map_or(Ok(self.go), Err)
    }

    fn read(&mut self, word: &str, words: &mut Words<'_>) -> Result<(), &'static str> {
        let go = &mut self.go;
        match word {
            "ponder" => go.ponder = true,
            "infinite" => go.infinite = true,
            "btime" => go.clocks.main[0] = Some(words.milliseconds().ok_or(TIME)? as i64),
            "wtime" => go.clocks.main[1] = Some(words.milliseconds().ok_or(TIME)? as i64),
            "binc" => go.clocks.increment[0] = Some(words.duration().ok_or(TIME)?),
            "winc" => go.clocks.increment[1] = Some(words.duration().ok_or(TIME)?),
            "byoyomi" => go.clocks.byoyomi = Some(words.duration().ok_or(TIME)?),
            "movestogo" => go.clocks.moves_to_go = Some(words.parse().ok_or("a number of moves")?),
            "movetime" => go.clocks.move_time = Some(words.duration().ok_or(TIME)?),
            "depth" => go.depth = Some(words.parse().ok_or("a number of plies")?),
            "nodes" => go.nodes = Some(words.parse().ok_or("a number of nodes")?),
            "searchmoves" => go.search_moves.extend(std::iter::from_fn(|| words.parse::<Move>())),
            "mate" => {
                go.task = Task::Mate(None);
                if !words.skip_word("infinite") && words.peek().is_some() {
                    go.task = Task::Mate(Some(words.duration().ok_or(TIME)?));
                }
            }
            "perft" => {
                go.task = Task::Perft(0);
                let depth = words.parse().filter(|depth| (1..=MAX_PERFT_DEPTH).contains(depth));
                go.task = Task::Perft(depth.ok_or("a depth from 1 to 32")?);
            }
            _ => _ = self.unknown.get_or_insert_with(|| word.to_owned()),
        }
        Ok(())
    }
}

impl Clocks {
    /// Writes each time after a space.
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = |time: Option<Duration>| time.map(|time| time.as_millis());
        write_field(f, "btime", self.main[0])?;
        write_field(f, "wtime", self.main[1])?;
        write_field(f, "binc", milliseconds(self.increment[0]))?;
        write_field(f, "winc", milliseconds(self.increment[1]))?;
        write_field(f, "byoyomi", milliseconds(self.byoyomi))?;
        write_field(f, "movestogo", self.moves_to_go)?;
        write_field(f, "movetime", milliseconds(self.move_time))
    }
}

/// The whole command.
impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        match self.task {
            Task::BestMove => {}
            Task::Mate(Some(time)) => write!(f, " mate {}", time.as_millis())?,
            Task::Mate(None) => f.write_str(" mate infinite")?,
            Task::Perft(depth) => write!(f, " perft {depth}")?,
        }
        self.clocks.write(f)?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "nodes", self.nodes)?;
        f.write_str(if self.infinite { " infinite" } else { "" })?;
        // Last, since other engines take the rest of the line for moves.
        write_list(f, "searchmoves", &self.search_moves)
    }
}
