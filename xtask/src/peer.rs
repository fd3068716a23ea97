//! A USI engine in another process.

use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

/// How long `usiok` and `readyok` may take. An engine loads its network and clears its table in this time.
const HANDSHAKE: Duration = Duration::from_secs(60);
/// How long an engine may take over `quit` before it is killed.
const FAREWELL: Duration = Duration::from_secs(1);
/// The protocol lets a client set these whether or not the engine declares them.
const ALWAYS_ACCEPTED: [&str; 2] = ["USI_Hash", "USI_Ponder"];

/// A value for a USI option, written `NAME=VALUE` on the command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl Setting {
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { name: name.to_owned(), value: value.to_string() }
    }
}

impl FromStr for Setting {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(!text.contains(['\r', '\n']), "an option cannot hold a line break");
        match text.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() => Ok(Self::new(name.trim(), value)),
            _ => bail!("expected NAME=VALUE"),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// An option that an engine declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declared {
    pub name: String,
    /// The default and the allowed values of a `spin` option.
    pub spin: Option<(i64, RangeInclusive<i64>)>,
}

impl Declared {
    fn parse(line: &str) -> Option<Self> {
        // USI allows no space in a name, but engines that come from chess have them.
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        let number = |key| rest.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse().ok();
        let spin = || Some((number("default")?, number("min")?..=number("max")?));
        Some(Self { name: name.trim().to_owned(), spin: rest.starts_with("spin").then(spin).flatten() })
    }
}

/// A running engine. Dropping it ends the process.
pub struct Peer {
    name: String,
    options: Vec<Declared>,
    process: Child,
    input: ChildStdin,
    output: Receiver<(String, Instant)>,
    heard_at: Instant,
}

impl Peer {
    /// Starts an engine, sets its options and waits until it is ready.
    pub fn start(path: &Path, settings: &[Setting]) -> Result<Self> {
        let mut peer = Self::spawn(Command::new(path))?;
        settings.iter().try_for_each(|setting| peer.set(setting))?;
        peer.ready()?;
        Ok(peer)
    }

    /// Starts an engine and reads its name and options. Call [`Self::ready`] before the first search.
    pub fn spawn(mut command: Command) -> Result<Self> {
        let name = command.get_program().to_string_lossy().into_owned();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().with_context(|| format!("cannot start {name}"))?;
        let input = process.stdin.take().expect("stdin is piped");
        let stdout = process.stdout.take().expect("stdout is piped");
        // A pipe cannot be read with a timeout on every system, but a channel can.
        let (sender, output) = mpsc::channel();
        thread::spawn(move || forward(stdout, &sender));

        let mut peer = Self { name, options: Vec::new(), process, input, output, heard_at: Instant::now() };
        peer.send("usi")?;
        let lines = peer.read_until("usiok", HANDSHAKE)?;
        peer.options = lines.iter().filter_map(|line| Declared::parse(line)).collect();
        if let Some(name) = lines.iter().find_map(|line| line.strip_prefix("id name ")) {
            name.clone_into(&mut peer.name);
        }
        Ok(peer)
    }

    /// The engine's `id name`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The options that the engine declares.
    pub fn options(&self) -> &[Declared] {
        &self.options
    }

    /// The declared option of this name. Case does not matter.
    pub fn option(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Sets an option. Engines ignore a misspelt name or a number out of range, which would spoil a
    /// measurement unnoticed, so those are errors here.
    pub fn set(&mut self, Setting { name, value }: &Setting) -> Result<()> {
        let declared = self.option(name);
        ensure!(
            declared.is_some() || ALWAYS_ACCEPTED.contains(&&**name),
            "{} has no option {name}",
            self.name
        );
        if let Some(Declared { spin: Some((_, range)), .. }) = declared {
            let (min, max) = (range.start(), range.end());
            let allowed = value.parse().is_ok_and(|number| range.contains(&number));
            ensure!(allowed, "{} takes {name} from {min} to {max}, not `{value}`", self.name);
        }
        let name = declared.map_or(name, |option| &option.name);
        self.send(&format!("setoption name {name} value {value}"))
    }

    /// Sends `isready` and waits for `readyok`.
    pub fn ready(&mut self) -> Result<()> {
        self.send("isready")?;
        self.wait_for("readyok", HANDSHAKE).map(drop)
    }

    /// Sends a line.
    pub fn send(&mut self, line: &str) -> Result<()> {
        // One write, so that the engine wakes once.
        let written = self.input.write_all(format!("{line}\n").as_bytes());
        written.with_context(|| format!("{} has exited", self.name))
    }

    /// The next line, or `None` if none comes in time. It is an error if the engine has exited.
    pub fn read_line(&mut self, timeout: Duration) -> Result<Option<String>> {
        match self.output.recv_timeout(timeout) {
            Ok((line, at)) => {
                self.heard_at = at;
                Ok(Some(line))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("{} has exited", self.name),
        }
    }

    /// When the line that was read last left the pipe, however long it then waited to be read.
    pub fn heard_at(&self) -> Instant {
        self.heard_at
    }

    /// All lines up to the first that starts with `prefix`, which is the last one returned.
    pub fn read_until(&mut self, prefix: &str, timeout: Duration) -> Result<Vec<String>> {
        let started = Instant::now();
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            // An engine that gives up usually says why in its last line.
            let waiting = || match lines.last() {
                Some(last) => format!("no `{prefix}` after `{last}`"),
                None => format!("no `{prefix}`"),
            };
            let line = match timeout.checked_sub(started.elapsed()) {
                Some(left) => self.read_line(left).with_context(waiting)?,
                None => None,
            };
            let Some(line) = line else { bail!("{}: {} in {timeout:.1?}", self.name, waiting()) };
            lines.push(line);
        }
        Ok(lines)
    }

    /// Skips to the first line that starts with `prefix`, and returns it.
    pub fn wait_for(&mut self, prefix: &str, timeout: Duration) -> Result<String> {
        Ok(self.read_until(prefix, timeout)?.pop().expect("the awaited line is the last"))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Each step fails harmlessly if the engine is gone already.
        let _ = self.send("quit");
        let asked = Instant::now();
        while asked.elapsed() < FAREWELL && matches!(self.read_line(FAREWELL), Ok(Some(_))) {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn forward(stdout: ChildStdout, sender: &Sender<(String, Instant)>) {
    for bytes in BufReader::new(stdout).split(b'\n').map_while(Result::ok) {
        // Some engines write their name or their messages in Shift_JIS.
        let line = String::from_utf8_lossy(bytes.trim_ascii()).into_owned();
        if sender.send((line, Instant::now())).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_splits_at_the_first_equals_sign() {
        assert_eq!("Eval Dir=a=b c".parse::<Setting>().unwrap(), Setting::new("Eval Dir", "a=b c"));
        for bad in ["Threads", "=1", "Threads=1\nquit"] {
            assert!(bad.parse::<Setting>().is_err(), "{bad}");
        }
    }

    #[test]
    fn declarations_give_names_and_ranges() {
        let spin = Declared::parse("option name Move Overhead type spin default 10 min -5 max 5000").unwrap();
        assert_eq!((&*spin.name, spin.spin), ("Move Overhead", Some((10, -5..=5000))));
        assert_eq!(Declared::parse("option name Book type string default 1 min 0 max 2").unwrap().spin, None);
        assert_eq!(Declared::parse("id name option"), None);
    }
}
