//! What the engine can say. All of it is ASCII, which every client reads alike.

use std::fmt;
use std::time::Duration;

use yomisuji_board::Move;
use yomisuji_mate::Progress;
use yomisuji_search::{Bound, Report};

use crate::options::Options;

/// A notice quotes what the client sent, and that can be a megabyte.
const MAX_NOTICE: usize = 600;

/// One or more whole lines.
pub(crate) enum Reply {
    Identity,
    Ready,
    Notice(String),
    Lines(Report),
    MateProgress(Progress),
    /// The output of a debugging command.
    Text(String),
    Answer(Answer),
}

/// What ends a `go`.
pub(crate) enum Answer {
    BestMove {
        best: Move,
        ponder: Option<Move>,
    },
    Resign,
    Declare,
    Mate(Vec<Move>),
    NoMate,
    MateTimeout,
    /// The number of leaves, if all were counted.
    Perft(Option<u64>),
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Identity => {
                writeln!(f, "id name Yomisuji {}", env!("CARGO_PKG_VERSION"))?;
                writeln!(f, "id author the Yomisuji project")?;
                writeln!(f, "{}\nusiok", Options::declarations().join("\n"))
            }
            Reply::Ready => writeln!(f, "readyok"),
            Reply::Notice(text) => write_notice(f, text),
            Reply::Lines(report) => write_lines(f, report),
            Reply::MateProgress(progress) => {
                f.write_str("info")?;
                write_effort(f, progress.nodes(), progress.elapsed(), progress.hashfull())?;
                if let Some(mate) = progress.mate() {
                    write!(f, " score mate {}", mate.moves().len())?;
                    write_moves(f, " pv", mate.moves())?;
                }
                writeln!(f)
            }
            Reply::Text(text) => writeln!(f, "{}", text.trim_end()),
            Reply::Answer(answer) => writeln!(f, "{answer}"),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::BestMove { best, ponder: Some(reply) } => write!(f, "bestmove {best} ponder {reply}"),
            Answer::BestMove { best, ponder: None } => write!(f, "bestmove {best}"),
            Answer::Resign => f.write_str("bestmove resign"),
            Answer::Declare => f.write_str("bestmove win"),
            Answer::Mate(moves) => write_moves(f, "checkmate", moves),
            Answer::NoMate => f.write_str("checkmate nomate"),
            Answer::MateTimeout => f.write_str("checkmate timeout"),
            Answer::Perft(Some(leaves)) => write!(f, "Nodes searched: {leaves}"),
            Answer::Perft(None) => f.write_str("info string perft gives no count"),
        }
    }
}

fn write_notice(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_str("info string ")?;
    for character in text.chars().take(MAX_NOTICE) {
        match character {
            ' '..='~' => write!(f, "{character}")?,
            _ => write!(f, "{}", character.escape_default())?,
        }
    }
    writeln!(f, "{}", if text.chars().nth(MAX_NOTICE).is_some() { "..." } else { "" })
}

fn write_lines(f: &mut fmt::Formatter<'_>, report: &Report) -> fmt::Result {
    for (rank, line) in (1..).zip(report.lines()) {
        write!(f, "info depth {} seldepth {}", line.depth(), report.selective_depth())?;
        write!(f, " multipv {rank} score {}", line.score())?;
        f.write_str(match line.bound() {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        })?;
        write_effort(f, report.nodes(), report.elapsed(), report.permille_full())?;
        write_moves(f, " pv", line.moves())?;
        writeln!(f)?;
    }
    Ok(())
}

fn write_effort(f: &mut fmt::Formatter<'_>, nodes: u64, time: Duration, permille_full: u32) -> fmt::Result {
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    write!(f, " nodes {nodes} nps {speed} hashfull {permille_full} time {}", time.as_millis())
}

fn write_moves(f: &mut fmt::Formatter<'_>, keyword: &str, moves: &[Move]) -> fmt::Result {
    if !moves.is_empty() {
        f.write_str(keyword)?;
    }
    moves.iter().try_for_each(|mv| write!(f, " {mv}"))
}
