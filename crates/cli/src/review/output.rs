//! Where the files of a review go. All of it is settled before the search, so that no work is wasted.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::{annotate, page};
use crate::record::{self, Record};
use crate::terminal;

/// An option such as `--html`: absent, given alone, or given a path.
pub type Target = Option<Option<PathBuf>>;

/// The files to write for one game.
pub struct Outputs {
    pub html: Option<PathBuf>,
    pub kif: Option<PathBuf>,
}

/// The outputs of each input. None of them is an input, or another of them.
pub fn plan(inputs: &[PathBuf], html: &Target, kif: &Target, folder: Option<&Path>) -> Result<Vec<Outputs>> {
    if let Some(folder) = folder {
        make_folder(folder)?;
    }
    let (html, kif) = (paths(inputs, html, folder, "html")?, paths(inputs, kif, folder, "kif")?);
    let mut taken = HashSet::new();
    for (paths, extension) in [(&html, "html"), (&kif, "kif")] {
        for path in paths.iter().flatten() {
            let resolved = check(path, inputs, extension).with_context(|| cannot_write(path))?;
            ensure!(taken.insert(resolved), "{}: two outputs have that name", cannot_write(path));
        }
    }
    Ok(html.into_iter().zip(kif).map(|(html, kif)| Outputs { html, kif }).collect())
}

/// Replaces a file in one step, so that it is never seen half written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // Made as any file is, since a temporary one would be private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))?;
    terminal::note(format_args!("wrote {}", path.display()));
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// In `review --kif *.kif` the shell has put a record where the output's name belongs.
fn advice(extension: &str) -> String {
    format!("to review it, type `yomisuji review FILE... --{extension}`, or add `--output DIR`")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path for each input: the target itself, a file in it if it is a folder, or else a file beside the input.
fn paths(
    inputs: &[PathBuf],
    target: &Target,
    folder: Option<&Path>,
    extension: &str,
) -> Result<Vec<Option<PathBuf>>> {
    let Some(target) = target else { return Ok(vec![None; inputs.len()]) };
    if let Some(target) = target {
        let is_folder = target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator);
        if !is_folder && inputs.len() == 1 {
            return Ok(vec![Some(target.clone())]);
        }
        let is_file =
            target.is_file() || target.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        ensure!(
            is_folder || !is_file,
            "with several records --{extension} takes a folder, not {}; {}",
            target.display(),
            advice(extension)
        );
        make_folder(target)?;
    }
    let mut uses = HashMap::<&OsStr, usize>::new();
    inputs.iter().for_each(|input| *uses.entry(stem(input)).or_default() += 1);
    let path = |input: &PathBuf| {
        // `game.kif` and `game.csa` are told apart by keeping their extensions.
        let name = input_name(input, uses[stem(input)] > 1);
        match target {
            Some(folder) => folder.join(name),
            None => folder
                .map_or_else(|| input.with_file_name(name), |folder| folder.join(name))
                .with_added_extension("review"),
        }
    };
    Ok(inputs.iter().map(|input| Some(path(input).with_added_extension(extension))).collect())
}

fn stem(input: &Path) -> &OsStr {
    input_name(input, false)
}

fn input_name(input: &Path, with_extension: bool) -> &OsStr {
    let name = if with_extension { input.file_name() } else { input.file_stem() };
    name.filter(|_| !record::is_stdin(input)).unwrap_or(OsStr::new("stdin"))
}

/// Refuses a path that cannot or must not be written, and gives the one spelling of any other.
fn check(path: &Path, inputs: &[PathBuf], extension: &str) -> Result<PathBuf> {
    let folder = folder_of(path).canonicalize()?;
    tempfile::tempfile_in(&folder)?;
    if path.symlink_metadata().is_ok() {
        ensure!(path.is_file(), "it is not an ordinary file");
        let output = Handle::from_path(path)?;
        ensure!(!inputs.iter().any(|input| is_same(input, &output)), "it is one of the records to review");
        let is_ours = match extension {
            "kif" => Record::open(path).is_ok_and(|record| annotate::earlier_review(record.kif()).is_some()),
            _ => fs::read_to_string(path).is_ok_and(|text| page::is_ours(&text)),
        };
        ensure!(is_ours, "it is not an earlier review, so it is kept; {}", advice(extension));
    }
    Ok(folder.join(path.file_name().context("it names no file")?))
}

/// Sees through links and redirection. Only ordinary files are opened, since a pipe can be read just once.
fn is_same(input: &Path, output: &Handle) -> bool {
    let handle = if record::is_stdin(input) {
        Some(Handle::stdin())
    } else {
        input.is_file().then(|| Handle::from_path(input))
    };
    handle.and_then(Result::ok).as_ref() == Some(output)
}
