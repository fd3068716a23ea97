//! A USI engine in another process.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{self, Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use yomisuji_board::Position;
use yomisuji_usi::protocol::{Command, Go, OptionDeclaration, OptionKind, Reply};

use super::setting::Setting;
use crate::error::{Error, Result, require};

/// How long `usiok` and `readyok` may take. An engine loads its network and clears its table in this time.
const HANDSHAKE: Duration = Duration::from_secs(60);
/// How long an engine may take over `quit` before it is killed.
const FAREWELL: Duration = Duration::from_secs(1);
/// The protocol lets a client set these whether or not the engine declares them.
const ALWAYS_ACCEPTED: [&str; 2] = ["USI_Hash", "USI_Ponder"];

/// A running USI engine, for any dialogue with it. Dropping it ends the process.
///
/// Every method that speaks to it fails with [`Error::Contestant`] if it has exited or does not answer in
/// time.
pub struct Peer {
    name: String,
    pub(crate) options: Vec<OptionDeclaration>,
    process: Child,
    input: ChildStdin,
    output: Receiver<(String, Instant)>,
    heard_at: Instant,
}

impl Peer {
    /// Starts an engine, sets its options and waits until it is ready.
    pub fn start(path: &Path, settings: &[Setting]) -> Result<Peer> {
        let mut peer = Peer::spawn(process::Command::new(path))?;
        settings.iter().try_for_each(|setting| peer.set(setting))?;
        peer.ready()?;
        Ok(peer)
    }

    /// Starts an engine and reads its name and options. Call [`Self::ready`] before the first search.
    pub fn spawn(mut command: process::Command) -> Result<Peer> {
        let name = command.get_program().to_string_lossy().into_owned();
        // An installed network would make a match differ from machine to machine. `EvalFile` still outranks this.
        command.env("YOMISUJI_NETWORK", "built-in");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().map_err(|cause| Error::file("start", name.as_ref(), cause))?;
        let input = process.stdin.take().expect("stdin is piped");
        let stdout = process.stdout.take().expect("stdout is piped");
        // A pipe cannot be read with a timeout on every system, but a channel can.
        let (sender, output) = mpsc::channel();
        thread::spawn(move || forward(stdout, &sender));

        let mut peer = Peer { name, options: Vec::new(), process, input, output, heard_at: Instant::now() };
        peer.send(Command::Usi)?;
        for line in peer.read_until("usiok", HANDSHAKE)? {
            match line.parse() {
                Ok(Reply::Name(name)) => peer.name = name,
                Ok(Reply::Option(option)) => peer.options.push(option),
                _ => {}
            }
        }
        Ok(peer)
    }

    /// The engine's `id name`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The declared option of this name. Case does not matter.
    pub fn option(&self, name: &str) -> Option<&OptionDeclaration> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Sets an option. Engines ignore a misspelt name or a number out of range, which would spoil a
    /// measurement unnoticed, so those are errors here.
    pub fn set(&mut self, setting: &Setting) -> Result<()> {
        setting.check()?;
        let (name, value, declared) = (&*setting.name, &setting.value, self.option(&setting.name));
        let is_known = declared.is_some() || ALWAYS_ACCEPTED.contains(&name);
        require(is_known, format_args!("{} has no option {name}", self.name))?;
        if let Some(&OptionKind::Spin { min, max, .. }) = declared.map(|option| &option.kind) {
            let allowed = value.parse().is_ok_and(|number| (min..=max).contains(&number));
            require(allowed, format_args!("{} takes {name} from {min} to {max}, not `{value}`", self.name))?;
        }
        let name = declared.map_or(name, |option| &option.name).to_owned();
        self.send(Command::SetOption { name, value: Some(value.to_owned()) })
    }

    /// Sends `isready` and waits for `readyok`.
    pub fn ready(&mut self) -> Result<()> {
        self.send(Command::IsReady)?;
        self.wait_for("readyok", HANDSHAKE).map(drop)
    }

    /// Sends a [`Command`], or any text, and a line break.
    pub fn send(&mut self, line: impl Display) -> Result<()> {
        // One write, so that the engine wakes once.
        self.input.write_all(format!("{line}\n").as_bytes()).map_err(|_| self.exited())
    }

    /// The next line, or `None` if none comes in time. It parses as a [`Reply`].
    pub fn read_line(&mut self, timeout: Duration) -> Result<Option<String>> {
        match self.output.recv_timeout(timeout) {
            Ok((line, at)) => {
                self.heard_at = at;
                Ok(Some(line))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.exited()),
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
            let left = timeout.checked_sub(started.elapsed());
            let why = match left.map_or(Ok(None), |left| self.read_line(left)) {
                Ok(Some(line)) => {
                    lines.push(line);
                    continue;
                }
                Ok(None) => format!("{} has taken {timeout:.1?}", self.name),
                Err(error) => error.to_string(),
            };
            // An engine that gives up usually says why in its last line.
            let after = lines.last().map_or(String::new(), |last| format!(" after `{last}`"));
            return Err(Error::Contestant(format!("no `{prefix}`{after}: {why}")));
        }
        Ok(lines)
    }

    /// Skips to the first line that starts with `prefix`, and returns it.
    pub fn wait_for(&mut self, prefix: &str, timeout: Duration) -> Result<String> {
        Ok(self.read_until(prefix, timeout)?.pop().expect("the awaited line is the last"))
    }

    fn exited(&self) -> Error {
        Error::Contestant(format!("{} has exited", self.name))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Each step fails harmlessly if the engine is gone already.
        let _ = self.send(Command::Quit);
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

/// `position` and `go`, to be sent at once.
pub(super) fn search_command(position: &Position, go: Go) -> String {
    format!("{}\n{go}", Command::Position(Box::new(position.clone())))
}
