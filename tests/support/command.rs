//! Runs the binary as a user would.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// What a run printed.
pub struct Run(pub Output);

/// Runs the binary in a folder, with some text on its standard input.
pub fn run(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = command(args).current_dir(folder).spawn().unwrap();
    // It may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    Run(child.wait_with_output().unwrap())
}

/// The binary, with pipes for its three streams.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yomisuji"));
    crate::home::isolate(&mut command).args(args).env("RUST_BACKTRACE", "0").env_remove("CLICOLOR_FORCE");
    command.env("LANGUAGE", "en");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

impl Run {
    /// The output of a run that succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert!(self.0.status.success(), "{}", String::from_utf8_lossy(&self.0.stderr));
        str::from_utf8(&self.0.stdout).unwrap()
    }

    /// What a run said on standard error.
    pub fn notes(&self) -> &str {
        str::from_utf8(&self.0.stderr).unwrap()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// Checks that the run failed for this cause, without a panic, and gives what it printed all the same.
    #[track_caller]
    pub fn failed_with(&self, cause: &str) -> &str {
        let error = String::from_utf8_lossy(&self.0.stderr);
        assert!(
            matches!(self.0.status.code(), Some(1 | 2)) && error.contains(cause),
            "{}: {error}",
            self.0.status
        );
        str::from_utf8(&self.0.stdout).unwrap()
    }
}
