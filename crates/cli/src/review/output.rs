//! Where the files of a review go. All of it is settled before the search, so that no work is wasted.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use yomisuji_record::Records;
use yomisuji_review::Output;

use super::batch::Input;
use crate::input::is_stdin;
use crate::terminal;
use crate::terminal::words::message;

/// An option such as `--html`: absent, given alone, or given a path.
pub type Target = Option<Option<PathBuf>>;

/// The files to write for one game.
#[derive(Clone)]
pub struct Files {
    pub page: Option<PathBuf>,
    pub kif: Option<PathBuf>,
}

/// Where the outputs of one kind go.
#[derive(Clone)]
enum Place {
    /// `--html FILE`
    File(PathBuf),
    /// `--html DIR`: `DIR/NAME.html`
    Folder(PathBuf),
    /// `NAME.review.html`, in the folder of `--output` or else beside the input.
    Marked(Option<PathBuf>),
}

/// Gives out paths. None of them is an input, another of them, or any file but an earlier output of its kind.
pub struct Plan {
    page: Option<Place>,
    kif: Option<Place>,
    /// How many inputs have each name, less its extension.
    stems: HashMap<OsString, usize>,
    inputs: HashSet<PathBuf>,
    stdin: Option<Handle>,
    taken: HashSet<PathBuf>,
}

impl Plan {
    /// It refuses a bad path of an option at once, before any input is waited for.
    pub fn new(inputs: &[PathBuf], html: &Target, kif: &Target, folder: Option<&Path>) -> Result<Plan> {
        let mut plan = Plan {
            page: None,
            kif: None,
            stems: HashMap::new(),
            inputs: inputs.iter().filter_map(|input| input.canonicalize().ok()).collect(),
            stdin: inputs.iter().any(|input| is_stdin(input)).then(Handle::stdin).and_then(Result::ok),
            taken: HashSet::new(),
        };
        inputs.iter().for_each(|input| *plan.stems.entry(name_of(input, false).into()).or_default() += 1);
        folder.map(make_folder).transpose()?;
        let place = |target: &Option<PathBuf>, kind| match target {
            Some(path) => plan.place(path, kind, inputs.len()),
            None => Ok(Place::Marked(folder.map(Path::to_owned))),
        };
        let page = html.as_ref().map(|target| place(target, Output::Page)).transpose()?;
        let kif = kif.as_ref().map(|target| place(target, Output::Kif)).transpose()?;
        Ok(Plan { page, kif, ..plan })
    }

    /// The files of each game of an input.
    pub fn files(&mut self, input: &Input) -> Result<Vec<Files>> {
        let (page, kif) = (self.page.clone(), self.kif.clone());
        let mut file = |place: &Option<Place>, kind, number| {
            place
                .as_ref()
                .map(|place| self.claim(self.path(place, kind, &input.path, number), kind))
                .transpose()
        };
        let files = |number| {
            Ok(Files { page: file(&page, Output::Page, number)?, kif: file(&kif, Output::Kif, number)? })
        };
        input.numbers().map(files).collect()
    }

    /// The path of the index, which several games' pages get in the folder of `--output`.
    pub fn index(&mut self, games: usize) -> Result<Option<PathBuf>> {
        match &self.page {
            Some(Place::Marked(Some(folder))) if games > 1 => {
                self.claim(folder.join("index.html"), Output::Index).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// In `review --kif *.kif` the shell has put a record where the output's path belongs.
    fn place(&self, path: &Path, kind: Output, inputs: usize) -> Result<Place> {
        let args: [(&str, &dyn std::fmt::Display); 2] =
            [("option", &extension(kind)), ("path", &path.display())];
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        if !is_folder && inputs == 1 {
            self.check(path, kind, &message("review-taken-for-output", &args))
                .with_context(|| cannot_write(path))?;
            return Ok(Place::File(path.to_owned()));
        }
        let is_file = path.is_file()
            || path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension(kind)));
        ensure!(is_folder || !is_file, message("review-needs-folder", &args));
        make_folder(path)?;
        Ok(Place::Folder(path.to_owned()))
    }

    fn path(&self, place: &Place, kind: Output, input: &Path, number: Option<usize>) -> PathBuf {
        // An empty extension adds nothing.
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        // `game.kif` and `game.csa` are told apart by keeping their extensions.
        let name =
            Path::new(name_of(input, self.stems[name_of(input, false)] > 1)).with_added_extension(&number);
        match place {
            Place::File(path) if number.is_empty() => path.clone(),
            Place::File(path) => {
                path.with_extension(number).with_added_extension(path.extension().unwrap_or_default())
            }
            Place::Folder(folder) => folder.join(name).with_added_extension(extension(kind)),
            Place::Marked(folder) => {
                let path =
                    folder.as_ref().map_or_else(|| input.with_file_name(&name), |folder| folder.join(&name));
                path.with_added_extension("review").with_added_extension(extension(kind))
            }
        }
    }

    fn claim(&mut self, path: PathBuf, kind: Output) -> Result<PathBuf> {
        let resolved =
            self.check(&path, kind, &message("review-not-ours", &[])).with_context(|| cannot_write(&path))?;
        ensure!(self.taken.insert(resolved), "{}: {}", cannot_write(&path), message("outputs-collide", &[]));
        Ok(path)
    }

    /// Refuses a path that cannot or must not be written, and gives the one spelling of any other.
    fn check(&self, path: &Path, kind: Output, if_not_ours: &str) -> Result<PathBuf> {
        let folder = folder_of(path).canonicalize()?;
        tempfile::tempfile_in(&folder)?;
        if path.symlink_metadata().is_ok() {
            ensure!(path.is_file(), message("not-a-file", &[]));
            let is_redirected = self.stdin.is_some() && self.stdin == Handle::from_path(path).ok();
            ensure!(
                !is_redirected && !self.inputs.contains(&path.canonicalize()?),
                message("output-is-input", &[])
            );
            ensure!(is_earlier_output(path, kind)?, "{if_not_ours}");
        }
        Ok(folder.join(path.file_name().with_context(|| message("not-a-file", &[]))?))
    }
}

/// Replaces a file in one step, so that it is never seen half written.
pub fn write(path: &Path, kind: Output, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // Made as any file is, since a temporary one would be private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        // A batch can take hours, and something else may have been saved here since the plan was made.
        ensure!(!path.is_file() || is_earlier_output(path, kind)?, message("review-not-ours", &[]));
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))?;
    terminal::note(terminal::plain(&message("wrote", &[("path", &path.display())])));
    Ok(())
}

fn is_earlier_output(path: &Path, kind: Output) -> Result<bool> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Records::MAX_SIZE as u64).read_to_end(&mut bytes)?;
    Ok(kind.recognizes(&bytes))
}

/// It is also the name of the option.
fn extension(kind: Output) -> &'static str {
    if kind == Output::Kif { "kif" } else { "html" }
}

fn cannot_write(path: &Path) -> String {
    message("cannot-write", &[("path", &path.display())])
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| message("cannot-make-folder", &[("path", &path.display())]))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn name_of(input: &Path, with_extension: bool) -> &OsStr {
    let name = if with_extension { input.file_name() } else { input.file_stem() };
    name.filter(|_| !is_stdin(input)).unwrap_or(OsStr::new("stdin"))
}
