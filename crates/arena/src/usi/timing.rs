//! Timing a peer from outside, so that all engines are measured alike.

use std::thread;
use std::time::{Duration, Instant};

use yomisuji_board::Position;
use yomisuji_usi::protocol::{Command, Go, Reply, Task};

use super::peer::{Peer, search_command};
use crate::error::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(600);

impl Peer {
    /// Searches this many nodes in a new game, and returns the engine's own count of them and the time taken.
    pub fn time_search(&mut self, position: &Position, nodes: u64) -> Result<(u64, Duration)> {
        self.ready()?;
        self.send(Command::NewGame)?;
        self.send(Command::Position(Box::new(position.clone())))?;
        self.ready()?;
        let mut go = Go::default();
        go.nodes = Some(nodes);
        let (lines, time) = self.time(&go.to_string(), "bestmove")?;
        let count = |line: &String| if let Ok(Reply::Info(info)) = line.parse() { info.nodes } else { None };
        let lacking =
            || Error::Contestant(format!("{} gave no node count for {}", self.name(), position.to_sfen()));
        Ok((lines.iter().rev().find_map(count).ok_or_else(lacking)?, time))
    }

    /// Starts an infinite search, sends `stop` after the given time, and returns how long `bestmove` took.
    pub fn time_stop(&mut self, position: &Position, after: Duration) -> Result<Duration> {
        let mut go = Go::default();
        go.infinite = true;
        self.send(search_command(position, go))?;
        thread::sleep(after);
        Ok(self.time(&Command::Stop.to_string(), "bestmove")?.1)
    }

    /// The mean time that the engine takes over `position` for this game.
    pub fn time_position(&mut self, position: &Position) -> Result<Duration> {
        const TIMES: u32 = 500;
        let lines = format!("{}\n", Command::Position(Box::new(position.clone()))).repeat(TIMES as usize);
        Ok(self.time(&format!("{lines}{}", Command::IsReady), "readyok")?.1 / TIMES)
    }

    /// The engine's count for `go perft`, which it gives as `Nodes searched: N`, and the time taken.
    pub fn time_perft(&mut self, position: &Position, depth: u32) -> Result<(u64, Duration)> {
        let mut go = Go::default();
        go.task = Task::Perft(depth);
        let (mut lines, time) = self.time(&search_command(position, go), "Nodes searched")?;
        let total = lines.pop().unwrap_or_default();
        let leaves = total.rsplit(':').next().and_then(|count| count.trim().parse().ok());
        Ok((leaves.ok_or_else(|| Error::Contestant(format!("no count in `{total}`")))?, time))
    }

    fn time(&mut self, command: &str, answer: &str) -> Result<(Vec<String>, Duration)> {
        let asked = Instant::now();
        self.send(command)?;
        let lines = self.read_until(answer, TIMEOUT)?;
        Ok((lines, self.heard_at().saturating_duration_since(asked)))
    }
}
