//! Keeps the binary away from the networks of whoever runs the tests.

use std::process::Command;

/// Gives a command a folder of data that holds nothing, unless the test has named one.
pub fn isolate(command: &mut Command) -> &mut Command {
    if command.get_envs().all(|(name, _)| name != "YOMISUJI_DATA") {
        command.env("YOMISUJI_DATA", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-networks"));
    }
    command.env_remove("YOMISUJI_NETWORK")
}
