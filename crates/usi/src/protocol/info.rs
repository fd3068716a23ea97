//! `info`: what an engine tells of its search.

use std::fmt;
use std::time::Duration;

use yomisuji_board::Move;
use yomisuji_search::Bound;

use super::words::{Words, one_line, write_field, write_list};

/// A score as USI gives it, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// `cp 35`.
    Centipawns(i32),
    /// A win: `mate 5` in plies, or `mate +` if the length is not known.
    Mate(Option<u32>),
    /// A loss: `mate -4`, `mate -0` or `mate -`.
    Mated(Option<u32>),
}

impl Score {
    fn read(words: &mut Words<'_>) -> Option<Score> {
        if words.skip_word("cp") {
            return words.parse().map(Score::Centipawns);
        }
        words.skip_word("mate").then_some(())?;
        let plies = |digits: &str| if digits.is_empty() { Some(None) } else { digits.parse().ok().map(Some) };
        words.read(|word| match word.strip_prefix('-') {
            Some(digits) => plies(digits).map(Score::Mated),
            None => plies(word.trim_start_matches('+')).map(Score::Mate),
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Centipawns(centipawns) => write!(f, "cp {centipawns}"),
            Score::Mate(Some(plies)) => write!(f, "mate {plies}"),
            Score::Mate(None) => f.write_str("mate +"),
            Score::Mated(Some(plies)) => write!(f, "mate -{plies}"),
            Score::Mated(None) => f.write_str("mate -"),
        }
    }
}

/// The fields of an `info` line. A field that is unknown or cannot be read is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// `depth`: the depth of the iteration, in plies.
    pub depth: Option<u32>,
    /// `seldepth`: the greatest ply that the search reached.
    pub seldepth: Option<u32>,
    /// `multipv`: the line's rank, from 1.
    pub multipv: Option<u32>,
    /// `score`: the line's score for the side to move.
    pub score: Option<Score>,
    /// `lowerbound`, `upperbound`, or neither.
    pub bound: Bound,
    /// `nodes`: the number of nodes searched.
    pub nodes: Option<u64>,
    /// `nps`: the nodes searched per second.
    pub nps: Option<u64>,
    /// `hashfull`: how full the transposition table is, in thousandths.
    pub hashfull: Option<u32>,
    /// `time`: how long the search has run.
    pub time: Option<Duration>,
    /// `currmove`: the first move that is being searched.
    pub currmove: Option<Move>,
    /// `pv`: the line, up to its first word that is not a move. The moves are not checked for legality.
    pub pv: Vec<Move>,
    /// The rest of `pv` after its moves, such as YaneuraOu's `rep_draw` or `resign`.
    pub pv_tail: Option<String>,
    /// `string`: free text for the user.
    pub string: Option<String>,
}

impl Info {
    /// The fields that tell how much work has been done.
    pub(crate) fn effort(nodes: u64, time: Duration, hashfull: u32) -> Info {
        let nps = (u128::from(nodes) * 1_000_000 / time.as_micros().max(1)) as u64;
        Info {
            nodes: Some(nodes),
            nps: Some(nps),
            hashfull: Some(hashfull),
            time: Some(time),
            ..Info::default()
        }
    }

    pub(super) fn read(mut words: Words<'_>) -> Info {
        let mut info = Info::default();
        while let Some(word) = words.next() {
            match word {
                "depth" => info.depth = words.parse(),
                "seldepth" => info.seldepth = words.parse(),
                "multipv" => info.multipv = words.parse(),
                "score" => info.score = Score::read(&mut words),
                "lowerbound" => info.bound = Bound::Lower,
                "upperbound" => info.bound = Bound::Upper,
                "nodes" => info.nodes = words.parse(),
                "nps" => info.nps = words.parse(),
                "hashfull" => info.hashfull = words.parse(),
                "time" => info.time = words.duration(),
                "currmove" => info.currmove = words.parse(),
                "string" => info.string = Some(words.rest().to_owned()),
                "pv" => {
                    info.pv = std::iter::from_fn(|| words.parse()).collect();
                    // The line should come last, but not every engine puts it there.
                    let tail = words.until(&AFTER_PV);
                    info.pv_tail = (!tail.is_empty()).then(|| tail.to_owned());
                }
                _ => {}
            }
        }
        info
    }
}

const AFTER_PV: [&str; 10] =
    ["depth", "seldepth", "multipv", "score", "nodes", "nps", "hashfull", "time", "currmove", "string"];

/// The whole line.
impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.seldepth)?;
        write_field(f, "multipv", self.multipv)?;
        write_field(f, "score", self.score)?;
        f.write_str(match self.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        })?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.nps)?;
        write_field(f, "hashfull", self.hashfull)?;
        write_field(f, "time", self.time.map(|time| time.as_millis()))?;
        write_field(f, "currmove", self.currmove)?;
        let moves = self.pv.iter().map(Move::to_string);
        write_list(f, "pv", &Vec::from_iter(moves.chain(self.pv_tail.as_deref().map(one_line))))?;
        write_field(f, "string", self.string.as_deref().map(one_line))
    }
}
