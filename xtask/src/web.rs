//! The site and the npm package: the WebAssembly module, its bindings, and the scripts around them.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace;

const TARGET: &str = "wasm32-unknown-unknown";
/// The scripts import the bindings from under this folder, so it is the same wherever Cargo is told to build.
const OUTPUT: &str = "target";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// The arguments of `web`. It needs Node.js 20 or later, and `rustup target add wasm32-unknown-unknown`.
#[derive(clap::Args)]
pub struct Args {
    /// Then serve the site on 127.0.0.1, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve it on
    #[arg(long, value_name = "N", default_value_t = 8080, requires = "serve")]
    port: u16,
}

pub fn run(args: Args) -> Result<()> {
    let mut build = workspace::cargo();
    build.args(["rustc", "--locked", "--package=yomisuji-web", "--crate-type=cdylib", "--profile=web"]);
    finish(build.args(["--target", TARGET, "--target-dir", OUTPUT]))?;

    let mut bind = workspace::cargo();
    bind.args(["run", "--locked", "--manifest-path=xtask/bindgen/Cargo.toml", "--target-dir"]);
    bind.args([&format!("{OUTPUT}/bindgen"), "--", &format!("{OUTPUT}/{TARGET}/web/yomisuji_web.wasm")]);
    finish(bind.arg(format!("{OUTPUT}/bindings")))?;

    finish(npm().args(["ci", "--prefer-offline", "--no-audit", "--no-fund"]))?;
    finish(npm().args(["run", "--silent", "build", "--", env!("CARGO_PKG_VERSION")]))?;
    let output = Path::new(OUTPUT);
    println!(
        "The site is in {}, and the package in {}",
        output.join("site").display(),
        output.join("npm").display()
    );
    if args.serve {
        finish(npm().args(["run", "--silent", "serve", "--", "--port", &args.port.to_string()]))?;
    }
    Ok(())
}

fn npm() -> Command {
    let mut command = Command::new(NPM);
    command.current_dir(workspace::root().join("crates/web"));
    command
}

/// Runs a command to its end, with its output on ours.
fn finish(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}
