//! Our solver and a peer, behind one interface.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use yomisuji_arena::{Peer, Setting};
use yomisuji_mate::{Answer, Limits, Problem, Solver};

use super::tally::Grade;

/// How long a peer may overrun its time before it counts as hung.
const GRACE: Duration = Duration::from_secs(60);

pub enum Contestant {
    Ours(Box<Solver>, Limits),
    Theirs(Peer),
}

impl Contestant {
    pub fn ours(megabytes: usize, any: bool) -> Result<Contestant> {
        let limits = if any { Limits::default().shortening(0) } else { Limits::default() };
        Ok(Contestant::Ours(Box::new(Solver::new(megabytes)?), limits))
    }

    pub fn theirs(path: &Path, megabytes: usize, settings: &[Setting]) -> Result<Contestant> {
        let mut peer = Peer::spawn(Command::new(path))?;
        peer.set(&Setting::new("USI_Hash", megabytes))?;
        // By default KomoringHeights takes a side that is in check for the defender.
        for setting in [Setting::new("Threads", 1), Setting::new("RootIsAndNodeIfChecked", false)] {
            if peer.option(&setting.name).is_some() {
                peer.set(&setting)?;
            }
        }
        settings.iter().try_for_each(|setting| peer.set(setting))?;
        peer.ready()?;
        Ok(Contestant::Theirs(peer))
    }

    pub fn name(&self) -> &str {
        match self {
            Contestant::Ours(..) => "Yomisuji",
            Contestant::Theirs(peer) => peer.name(),
        }
    }

    /// The grade of the answer, and how long the answer took.
    pub fn solve(&mut self, problem: &Problem, time: Duration) -> Result<(Grade, Duration)> {
        match self {
            Contestant::Ours(solver, limits) => Ok(solve(solver, &limits.clone().time(time), problem)),
            Contestant::Theirs(peer) => ask(peer, time, problem),
        }
    }
}

fn solve(solver: &mut Solver, limits: &Limits, problem: &Problem) -> (Grade, Duration) {
    let start = Instant::now();
    let solution = solver.solve(problem.position(), limits, &AtomicBool::new(false), |_| {});
    let time = start.elapsed();
    let grade = match solution.answer() {
        Answer::Mate(mate) => Grade::of_mate(problem, mate.moves(), mate.is_shortest()),
        Answer::NoMate => Grade::of_no_mate(problem),
        Answer::Unknown(_) => Grade::Timeout,
    };
    (grade, time)
}

fn ask(peer: &mut Peer, time: Duration, problem: &Problem) -> Result<(Grade, Duration)> {
    // The peer may clear its table here, and is not charged for that.
    peer.ready()?;
    peer.send("usinewgame")?;
    peer.send(format!("position sfen {}", problem.position().to_sfen()))?;
    let start = Instant::now();
    peer.send(format!("go mate {}", time.as_millis()))?;
    let line = peer.wait_for("checkmate", time + GRACE)?;
    let grade = match line.split_whitespace().skip(1).collect::<Vec<_>>()[..] {
        ["nomate"] => Grade::of_no_mate(problem),
        ["timeout"] => Grade::Timeout,
        ["notimplemented"] => bail!("{} has no mate search", peer.name()),
        ref moves => Grade::of_mate(problem, moves, false),
    };
    Ok((grade, peer.heard_at().saturating_duration_since(start)))
}
