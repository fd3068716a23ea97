//! The site and the npm package: the WebAssembly module, its bindings, and the scripts around them.

use std::process::{Command, Stdio};

use anyhow::Result;
use yomisuji_files::Writer;

use crate::{notices, workspace};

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
    let scratch = tempfile::tempdir()?;
    let licences = scratch.path().join("licences.txt");
    Writer::default().file(&licences).write(notices::of_site(TARGET)?.as_bytes())?;
    finish(npm().args(["run", "--silent", "build", "--", env!("CARGO_PKG_VERSION")]).arg(licences))?;
    println!("The site is in {OUTPUT}/site, and the package in {OUTPUT}/npm");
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
    workspace::output(command.stdout(Stdio::inherit())).map(drop)
}
