//! Chooses the network that is built in: the project's own, or the one that the variable `EVALFILE` names.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

const OWN: &str = r#"(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/network/yomisuji.ynn")), &[])"#;
/// How Yomisuji's files start, and YaneuraOu's.
const MAGICS: [[u8; 4]; 2] = [*b"YNN\x1A", 0x7AF3_2F16_u32.to_le_bytes()];
/// The files that say how to read a network of YaneuraOu's.
const BESIDE: [&str; 2] = ["eval_options.txt", "progress.bin"];

#[allow(clippy::disallowed_methods, reason = "it writes only into Cargo's own folder")]
fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let code = match env::var_os("EVALFILE").filter(|path| !path.is_empty()) {
        Some(path) => {
            let network = locate(Path::new(&path));
            embed(&network).map_err(|error| format!("EVALFILE {}: {error}", network.display()))?
        }
        None => OWN.to_owned(),
    };
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), code)?)
}

/// A build script runs in its crate's folder, so a relative path starts from where the shell was.
fn locate(path: &Path) -> PathBuf {
    if path.is_relative() {
        println!("cargo::rerun-if-env-changed=PWD");
    }
    let path = Path::new(&env::var_os("PWD").unwrap_or_default()).join(path);
    if path.is_dir() { path.join("nn.bin") } else { path }
}

/// An expression for the bytes of the network, and the name and bytes of each file beside it.
fn embed(network: &Path) -> Result<String, Box<dyn Error>> {
    if network.is_relative() {
        return Err("give its full path".into());
    }
    let mut magic = [0; 4];
    File::open(network)?.read_exact(&mut magic)?;
    if !MAGICS.contains(&magic) {
        return Err("not a network file".into());
    }
    let beside = BESIDE.map(|name| (name, network.with_file_name(name)));
    let beside = beside.iter().filter(|(_, path)| path.is_file());
    let beside =
        String::from_iter(beside.map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),")));
    Ok(format!("(include_bytes!({network:?}), &[{beside}])"))
}
