//! The checkout, and running Cargo in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the checkout")
}

/// Cargo, at the top of the checkout.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    // `cargo run` sets these for xtask. ring's build script watches them, and would rebuild the engine each time.
    let is_own = |name: &str| {
        name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR"
    };
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_own)) {
        command.env_remove(name);
    }
    command
}

/// Runs a command to its end, and returns its standard output, trimmed. Its errors go to ours.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// Builds the engine as users do, and returns its path.
pub fn engine() -> Result<PathBuf> {
    build_engine(&mut cargo(), &[])
}

/// Builds the engine with this Cargo and these further arguments, and returns its path.
pub fn build_engine(cargo: &mut Command, arguments: &[&str]) -> Result<PathBuf> {
    cargo.args(["build", "--release", "--package=yomisuji-cli", "--message-format=json-render-diagnostics"]);
    let messages = output(cargo.args(arguments))?;
    let executable = |line: &str| -> Option<PathBuf> {
        Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into())
    };
    messages.lines().rev().find_map(executable).context("Cargo built no executable")
}
