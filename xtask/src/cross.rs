//! Other systems and processors: Windows and macOS are type-checked, and two processors are emulated.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{bench, workspace};

const TYPE_CHECKED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const ARM: &str = "aarch64-unknown-linux-gnu";
/// The `links` key of ring. Overriding it skips ring's C, which only those systems' own compilers can build.
const RING_LIBRARY: &str = "ring_core_0_17_14_";
/// A toolchain with these targets may be a release behind.
const ANY_RUST: &str = "--ignore-rust-version";

/// The arguments of `cross`. It runs on x86-64 Linux, with qemu-user and an aarch64 linker.
#[derive(clap::Args)]
pub struct Args {
    /// A Rust toolchain with the Windows, macOS and aarch64 targets, as the folder above its bin [default: this one]
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
    /// The linker for aarch64
    #[arg(long, value_name = "PROGRAM", default_value = "aarch64-linux-gnu-gcc")]
    linker: PathBuf,
    /// Where the C library for aarch64 is
    #[arg(long, value_name = "FOLDER", default_value = "/usr/aarch64-linux-gnu")]
    sysroot: PathBuf,
}

impl Args {
    fn cargo(&self) -> Command {
        let mut cargo = workspace::cargo();
        cargo.env("CARGO_TARGET_DIR", "target/cross");
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", &self.linker);
        cargo.envs(self.toolchain.iter().map(|folder| ("RUSTC", folder.join("bin/rustc"))));
        cargo
    }
}

pub fn run(args: Args) -> Result<()> {
    for target in TYPE_CHECKED {
        let no_c = format!("--config=target.{target}.{RING_LIBRARY}.rustc-link-lib=[]");
        workspace::output(args.cargo().args(["check", "--workspace", ANY_RUST, "--target", target, &no_c]))?;
        println!("{target}: type-checked");
    }

    let (arm, native) =
        (workspace::build_engine(&mut args.cargo(), &[ANY_RUST, "--target", ARM])?, workspace::engine()?);
    check("aarch64", Command::new("qemu-aarch64").arg("-L").args([&args.sysroot, &arm]))?;
    check("x86-64 without AVX2", Command::new("qemu-x86_64").args(["-cpu", "core2duo"]).arg(native))
}

fn check(name: &str, engine: &mut Command) -> Result<()> {
    let ((nodes, _), recorded) = (bench::measure(engine.arg("bench"))?, bench::recorded()?);
    ensure!(nodes == recorded, "{name} searches {nodes} nodes, and the record is {recorded}");
    println!("{name}: {nodes} nodes, as recorded");
    Ok(())
}
