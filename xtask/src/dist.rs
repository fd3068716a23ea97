//! The archive that a player downloads: the executable, the manual, and the licences of all that is in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use yomisuji_files::{Placement, Seal, Writer};

use crate::{bundle, notices, workspace};

/// What an archive takes from the checkout.
const DOCUMENTS: [&str; 5] = ["README.md", "README.ja.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"];
/// Links the C runtime in. Otherwise the executable needs a Visual C++ runtime, which Windows does not come with.
const STATIC_RUNTIME: &str =
    r#"target.'cfg(target_env = "msvc")'.rustflags = ["-Ctarget-feature=+crt-static"]"#;

/// The arguments of `dist`.
#[derive(clap::Args)]
pub struct Args {
    /// The system to build for [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// The archiver. A zip for Windows needs bsdtar, which is the tar of Windows and macOS
    #[arg(long, value_name = "PROGRAM", default_value = "tar")]
    tar: PathBuf,
    #[command(flatten)]
    bundle: bundle::Args,
}

pub fn run(args: Args) -> Result<()> {
    let bundle = args.bundle.prepare()?;
    let target = args.target.map_or_else(|| rustc_print("host-tuple"), Ok)?;
    let engine = workspace::build_engine(
        &mut workspace::cargo(),
        &["--locked", "--target", &target, "--config", STATIC_RUNTIME],
    )?;
    let notices = notices::of_executable(&target)?;
    let standard_library = Path::new(&rustc_print("sysroot")?).join("share/doc/rust/COPYRIGHT-library.html");

    let name = format!("yomisuji-{}-{target}", env!("CARGO_PKG_VERSION"));
    let output = workspace::root().join("target/dist");
    let (archive, format) = match target.contains("windows") {
        true => (format!("{name}.zip"), "--format=zip"),
        false => (format!("{name}.tar.gz"), "--gzip"),
    };
    let (writer, scratch) = (Writer::default(), tempfile::tempdir()?);
    writer.folder(&output.join(&name), |folder| {
        copy(&engine, &folder.join(engine.file_name().context("the executable has no name")?))?;
        DOCUMENTS.iter().try_for_each(|name| copy(&workspace::root().join(name), &folder.join(name)))?;
        writer.file(folder.join("THIRD-PARTY.txt")).write(notices.as_bytes())?;
        if let Some(bundle) = &bundle {
            bundle.put_beside_executable(folder)?;
        }
        copy(&standard_library, &folder.join("THIRD-PARTY-RUST.html"))
    })?;
    let mut tar = Command::new(args.tar);
    workspace::output(
        tar.current_dir(scratch.path()).args(["-c", format, "-f", &archive, "-C"]).arg(&output).arg(&name),
    )?;
    let seal = Seal::new(Placement::Beside, [&name]);
    writer.file(output.join(&archive)).sealed(seal).write(&fs::read(scratch.path().join(&archive))?)?;
    println!("{}", output.join(archive).display());
    Ok(())
}

fn rustc_print(what: &str) -> Result<String> {
    workspace::output(Command::new("rustc").args(["--print", what]))
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        let bytes = fs::read(from).with_context(|| format!("cannot copy {}", from.display()))?;
        Writer::default().file(to).with_permissions(from.metadata()?.permissions()).write(&bytes)?;
        return Ok(());
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))
    })
}
