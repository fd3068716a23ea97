//! Where `--kif` writes. It replaces only a file that it wrote itself and that nobody has changed since.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use yomisuji_record::{Encoding, Format, Record, Records};

pub struct Output {
    path: PathBuf,
    is_folder: bool,
    inputs: HashSet<PathBuf>,
}

impl Output {
    pub fn new<'a>(
        path: &Path,
        is_collection: bool,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<Output> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        // In `mate --kif *.kif` the shell has put a problem where the output's path belongs.
        let is_file =
            path.is_file() || path.extension().is_some_and(|found| found.eq_ignore_ascii_case("kif"));
        ensure!(
            is_folder || !is_collection || !is_file,
            "for several problems --kif takes a folder, not {}",
            path.display()
        );
        let is_folder = is_folder || is_collection;
        if is_folder {
            fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        }
        Ok(Output {
            path: path.to_owned(),
            is_folder,
            inputs: inputs.filter_map(|input| input.canonicalize().ok()).collect(),
        })
    }

    /// The file for a problem, if it can and may be written.
    pub fn path(&self, stem: &str) -> Result<PathBuf> {
        let path =
            if self.is_folder { self.path.join(format!("{stem}.mate.kif")) } else { self.path.clone() };
        let check = || {
            tempfile::tempfile_in(folder_of(&path))?;
            ensure!(!path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)), "it is an input");
            may_replace(&path)
        };
        check().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

/// Replaces a file in one step, so that it is never seen half written.
pub fn write(path: &Path, record: &Record) -> Result<()> {
    let bytes = record.to_bytes(Format::Kif, Encoding::Customary);
    let (declaration, body) = split_line(&bytes);
    let write = || -> Result<()> {
        // Made as any file is, since a temporary one would be private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
        file.write_all(&[declaration, seal(body).as_bytes(), body].concat())?;
        // Something else may have been saved here during the search.
        may_replace(path)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn may_replace(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    ensure!(path.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(Records::MAX_SIZE as u64).read_to_end(&mut bytes)?;
    let (second_line, body) = split_line(split_line(&bytes).1);
    ensure!(second_line == seal(body).as_bytes(), "it exists, and is not as `yomisuji mate` wrote it");
    Ok(())
}

/// The second line of a file, which vouches for the rest.
fn seal(body: &[u8]) -> String {
    format!("# yomisuji-mate 1 {:08x}\r\n", crc32fast::hash(body))
}

fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
