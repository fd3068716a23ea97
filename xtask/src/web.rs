//! The site and the npm package: the WebAssembly module, its bindings, and the scripts around them.

use std::process::{Command, Stdio};

use anyhow::Result;
use yomisuji_files::Writer;

use crate::{bundle, notices, workspace};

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
    #[command(flatten)]
    bundle: bundle::Args,
}

pub fn run(args: Args) -> Result<()> {
    let bundle = args.bundle.prepare()?;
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
    let mut bundler = npm();
    bundler.args(["run", "--silent", "build", "--", env!("CARGO_PKG_VERSION")]).arg(&licences);
    let mut notices = notices::of_site(TARGET)?;
    if let Some(bundle) = bundle {
        let archive = scratch.path().join(format!("{}.zip", bundle.name()));
        Writer::default().file(&archive).write(&bundle.zip()?)?;
        bundler.arg(archive);
        notices = format!("{notices}\n{}", bundle.notice());
    }
    Writer::default().file(&licences).write(notices.as_bytes())?;
    finish(&mut bundler)?;
    println!(
        "The site is in {OUTPUT}/site, the package in {OUTPUT}/npm, and ShogiHome's engine in {OUTPUT}/shogihome"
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
    workspace::output(command.stdout(Stdio::inherit())).map(drop)
}
