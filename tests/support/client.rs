//! Talks to the engine as a USI client would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// Longer than any answer takes on the slowest machine: only a hang waits this long.
const HANG: Duration = Duration::from_secs(60);

pub struct Client {
    pub process: Child,
    lines: Receiver<String>,
}

impl Client {
    /// The engine, with a small table.
    pub fn new() -> Client {
        Client::of(Command::new(env!("CARGO_BIN_EXE_yomisuji")))
    }

    pub fn of(mut command: Command) -> Client {
        let mut process =
            crate::home::isolate(&mut command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut client = Client { process, lines };
        client.send("setoption name USI_Hash value 1");
        client
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends some lines, and returns the replies up to the first that starts with `prefix`.
    #[track_caller]
    pub fn ask(&mut self, lines: impl AsRef<[u8]>, prefix: &str) -> String {
        self.send(lines);
        let mut text = String::new();
        loop {
            let Ok(line) = self.lines.recv_timeout(HANG) else { panic!("no `{prefix}` after:\n{text}") };
            text += &line;
            if line.starts_with(prefix) {
                return text;
            }
            text.push('\n');
        }
    }

    /// Ends the input, and returns the remaining replies of an engine that then exits cleanly.
    pub fn finish(mut self) -> String {
        drop(self.process.stdin.take());
        let rest: Vec<String> = std::iter::from_fn(|| self.lines.recv_timeout(HANG).ok()).collect();
        assert_eq!(self.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected), "it does not end");
        assert!(self.process.wait().unwrap().success());
        rest.join("\n")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
