//! Chooses the network that is built in: the project's own, or the one that the variable `EVALFILE` names.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The files that say how to read a network of YaneuraOu's.
const BESIDE: [&str; 2] = ["eval_options.txt", "progress.bin"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let (network, beside) = match env::var_os("EVALFILE").filter(|path| !path.is_empty()) {
        Some(path) => {
            let network = find(Path::new(&path))?;
            let beside = BESIDE.map(|name| (name, network.with_file_name(name)));
            (network, Vec::from_iter(beside.into_iter().filter(|(_, path)| path.is_file())))
        }
        None => (Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("network/yomisuji.ynn"), Vec::new()),
    };
    let beside =
        String::from_iter(beside.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),")));
    let code = format!("(include_bytes!({network:?}), &[{beside}])");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), code)?)
}

/// A build script runs in its crate's folder, so a relative path starts from where the shell was.
fn find(path: &Path) -> Result<PathBuf, String> {
    let path = Path::new(&env::var_os("PWD").unwrap_or_default()).join(path);
    let file = if path.is_dir() { path.join("nn.bin") } else { path };
    if file.is_absolute() && file.is_file() {
        return Ok(file);
    }
    Err(format!("EVALFILE: there is no file {}; give its full path", file.display()))
}
