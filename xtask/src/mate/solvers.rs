//! Our solver and a peer, behind one interface.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use yomisuji_arena::{Peer, Setting};
use yomisuji_board::Position;
use yomisuji_mate::{Answer, Limits, Solver};

/// How long a peer may overrun its time before it counts as hung.
const GRACE: Duration = Duration::from_secs(60);

pub enum Reply {
    /// The moves are text, because a peer's may be anything.
    Mate {
        moves: Vec<String>,
        proved_shortest: bool,
    },
    NoMate,
    Timeout,
}

pub trait Contestant {
    fn name(&self) -> &str;

    /// The answer, and how long it took.
    fn solve(&mut self, position: &Position, time: Duration) -> Result<(Reply, Duration)>;
}

pub struct Ours {
    solver: Solver,
    limits: Limits,
}

impl Ours {
    pub fn new(megabytes: usize, any: bool) -> Result<Ours> {
        let limits = if any { Limits::default().shortening(0) } else { Limits::default() };
        Ok(Ours { solver: Solver::new(megabytes)?, limits })
    }
}

impl Contestant for Ours {
    fn name(&self) -> &str {
        "Yomisuji"
    }

    fn solve(&mut self, position: &Position, time: Duration) -> Result<(Reply, Duration)> {
        let start = Instant::now();
        let solution =
            self.solver.solve(position, &self.limits.clone().time(time), &AtomicBool::new(false), |_| {});
        let reply = match solution.answer() {
            Answer::Mate(mate) => Reply::Mate {
                moves: mate.moves().iter().map(ToString::to_string).collect(),
                proved_shortest: mate.is_shortest(),
            },
            Answer::NoMate => Reply::NoMate,
            Answer::Unknown(_) => Reply::Timeout,
        };
        Ok((reply, start.elapsed()))
    }
}

pub struct Theirs(Peer);

impl Theirs {
    pub fn start(path: &Path, megabytes: usize, settings: &[Setting]) -> Result<Theirs> {
        let mut peer = Peer::spawn(Command::new(path))?;
        peer.set(&Setting::new("USI_Hash", megabytes))?;
        // By default KomoringHeights takes a side that is in check for the defender.
        for setting in [Setting::new("Threads", 1), Setting::new("RootIsAndNodeIfChecked", false)] {
            if peer.option(setting.name()).is_some() {
                peer.set(&setting)?;
            }
        }
        settings.iter().try_for_each(|setting| peer.set(setting))?;
        peer.ready()?;
        Ok(Theirs(peer))
    }
}

impl Contestant for Theirs {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn solve(&mut self, position: &Position, time: Duration) -> Result<(Reply, Duration)> {
        // The peer may clear its table here, and is not charged for that.
        self.0.ready()?;
        self.0.send("usinewgame")?;
        self.0.send(format!("position sfen {}", position.to_sfen()))?;
        let start = Instant::now();
        self.0.send(format!("go mate {}", time.as_millis()))?;
        let line = self.0.wait_for("checkmate", time + GRACE)?;
        let reply = match line.split_whitespace().skip(1).collect::<Vec<_>>()[..] {
            ["nomate"] => Reply::NoMate,
            ["timeout"] => Reply::Timeout,
            ["notimplemented"] => bail!("{} has no mate search", self.name()),
            ref moves => {
                Reply::Mate { moves: moves.iter().map(ToString::to_string).collect(), proved_shortest: false }
            }
        };
        Ok((reply, self.0.heard_at().saturating_duration_since(start)))
    }
}
