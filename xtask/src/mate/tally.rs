//! Grading answers, and adding them up.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use yomisuji_board::Position;
use yomisuji_mate::Problem;

use super::solvers::Contestant;

pub enum Grade {
    /// `on_target` if it has the listed length, or a shorter one that is proved.
    Mate {
        plies: usize,
        proved_shortest: bool,
        on_target: bool,
    },
    NoMate,
    Timeout,
    Wrong(String),
}

impl Grade {
    /// Grades a mating line. Its moves are read as text, because a peer's may be anything.
    pub fn of_mate(problem: &Problem, moves: &[impl ToString], proved_shortest: bool) -> Grade {
        let (plies, listed) = (moves.len(), problem.solution().len());
        let on_target = plies == listed || plies < listed && proved_shortest;
        match replay(problem.position().clone(), moves) {
            Ok(()) => Grade::Mate { plies, proved_shortest, on_target },
            Err(fault) => Grade::Wrong(format!("{fault:#}")),
        }
    }

    pub fn of_no_mate(problem: &Problem) -> Grade {
        match problem.solution() {
            [] => Grade::NoMate,
            _ => Grade::Wrong("no mate, but one is listed".to_owned()),
        }
    }

    pub fn is_mate(&self) -> bool {
        matches!(self, Grade::Mate { .. })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Grade::Mate { plies, proved_shortest: true, .. } => write!(f, "{plies} plies, proved shortest,"),
            Grade::Mate { plies, .. } => write!(f, "{plies} plies"),
            Grade::NoMate => write!(f, "no mate"),
            Grade::Timeout => write!(f, "timeout"),
            Grade::Wrong(fault) => write!(f, "WRONG ({fault})"),
        }
    }
}

/// Checks that a line is legal, checks all the way, and ends in checkmate.
fn replay(mut position: Position, moves: &[impl ToString]) -> Result<()> {
    let attacker = position.side_to_move();
    for (ply, text) in (1..).zip(moves.iter().map(ToString::to_string)) {
        text.parse().and_then(|mv| position.play(mv)).with_context(|| format!("ply {ply}, {text}"))?;
        ensure!(position.side_to_move() == attacker || position.in_check(), "ply {ply}, {text}, is no check");
    }
    ensure!(
        position.side_to_move() != attacker && position.is_checkmate(),
        "the line does not end in checkmate"
    );
    Ok(())
}

const COLUMNS: [&str; 7] =
    ["problems", "mates", "listed length", "proved shortest", "no mate", "timeout", "wrong"];

#[derive(Clone, Default)]
pub struct Tally {
    /// The number of answers under each of the [`COLUMNS`].
    pub counts: [usize; COLUMNS.len()],
    time: Duration,
}

impl Tally {
    pub fn add(&mut self, grade: &Grade, time: Duration) {
        let counts = [
            true,
            grade.is_mate(),
            matches!(grade, Grade::Mate { on_target: true, .. }),
            matches!(grade, Grade::Mate { proved_shortest: true, .. }),
            matches!(grade, Grade::NoMate),
            matches!(grade, Grade::Timeout),
            matches!(grade, Grade::Wrong(_)),
        ];
        self.merge(&Tally { counts: counts.map(usize::from), time });
    }

    pub fn merge(&mut self, other: &Tally) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        self.time += other.time;
    }
}

pub fn print(contestants: &[Contestant], tallies: &[Tally]) {
    println!("  {}   seconds  solver", COLUMNS.join("  "));
    for (contestant, tally) in contestants.iter().zip(tallies) {
        for (count, heading) in tally.counts.iter().zip(COLUMNS) {
            print!("  {count:>width$}", width = heading.len());
        }
        println!("  {:8.2}  {}", tally.time.as_secs_f64(), contestant.name());
    }
    if let [ours, theirs] = tallies {
        println!("  time against the peer's: {:.3}", ours.time.div_duration_f64(theirs.time));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_checking_line_that_ends_in_mate_counts() {
        let position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b 2G 1").unwrap();
        let problem = Problem::new(position).unwrap().with_solution(vec!["G*5b".parse().unwrap()]).unwrap();
        let grade = |line: &str| Grade::of_mate(&problem, &Vec::from_iter(line.split_whitespace()), false);
        assert!(matches!(grade("G*5b"), Grade::Mate { plies: 1, on_target: true, .. }));
        for line in ["", "G*4b", "S*5b", "G*4c 5a6a G*6b", "what"] {
            assert!(matches!(grade(line), Grade::Wrong(_)), "{line}");
        }
        assert!(matches!(Grade::of_no_mate(&problem), Grade::Wrong(_)));
    }
}
