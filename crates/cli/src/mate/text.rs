//! The progress and result of `mate`, for people.

use std::time::Duration;

use console::style;
use indicatif::HumanCount;
use yomisuji_board::Position;
use yomisuji_mate::{Answer, Progress, Reason, Solution};
use yomisuji_record::Notation;

/// A long solution is easier to follow in rows.
const MOVES_A_ROW: usize = 10;

pub fn progress(progress: &Progress) -> String {
    let goal = match progress.mate() {
        Some(mate) => format!("Mate in {}; looking for the shortest", mate.moves().len()),
        None => "Looking for a mate".to_owned(),
    };
    format!(
        "{goal}. {}, table {}% full",
        effort(progress.nodes(), progress.elapsed()),
        progress.hashfull() / 10
    )
}

pub fn result(position: &Position, solution: &Solution, notation: Notation) -> String {
    let answer = match solution.answer() {
        Answer::Mate(mate) => {
            let length = style(format!("Mate in {}", mate.moves().len())).green().bold();
            let proof = if mate.is_shortest() { "proved" } else { "not proved" };
            let moves = notation.each(position, mate.moves());
            let rows: Vec<String> = moves.chunks(MOVES_A_ROW).map(|row| row.join(" ")).collect();
            format!("{length}, {proof} to be the shortest.\n   {}", rows.join("\n   "))
        }
        Answer::NoMate => format!("{}: every series of checks fails.", style("No mate").bold()),
        &Answer::Unknown(reason) => format!("{}: {}.", style("No answer").bold(), names(reason).1),
    };
    format!("{answer}\n{}.", effort(solution.nodes(), solution.elapsed()))
}

fn effort(nodes: u64, elapsed: Duration) -> String {
    let noun = if nodes == 1 { "node" } else { "nodes" };
    format!("{} {noun} in {:.2} s", HumanCount(nodes), elapsed.as_secs_f64())
}

/// A reason's name in JSON, and in words.
pub fn names(reason: Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Time => ("time", "the time ran out"),
        Reason::Nodes => ("nodes", "the nodes ran out"),
        Reason::Stopped => ("stopped", "the search was stopped"),
        Reason::TooLong => ("too_long", "the checks go on past the longest line that the solver follows"),
        Reason::Collision => ("collision", "two positions had the same hash"),
        _ => ("other", "the solver gave up"),
    }
}
