//! A network's own files, picked out of the archive or folder that it was published in.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::slice::from_ref;

use yomisuji_eval::{LoadOptions, Network, NetworkError, options};

use crate::archive::{Archive, File, is_archive, is_archive_file, read_at_most};
use crate::loading::{WEIGHTS, weights_in};
use crate::manifest::{self, MANIFEST, Manifest};
use crate::{Error, MAX_BYTES};

const OPTIONS: &str = "eval_options.txt";
const PROGRESS: &str = "progress.bin";

/// A network's files in memory, with nothing else that came with them.
#[derive(Clone, PartialEq, Eq)]
pub struct Package {
    /// What the network is called. At first it is named after its file, folder or archive.
    pub name: String,
    /// What is known of it besides its files.
    pub manifest: Manifest,
    weights: Vec<u8>,
    /// `eval_options.txt` and the progress table, where it has them.
    beside: Vec<File>,
}

impl Package {
    /// Reads a network's file, its folder, or a 7z or zip archive of it.
    ///
    /// # Errors
    /// If it cannot be read, is over [`MAX_BYTES`], or does not hold exactly one network.
    pub fn read(path: &Path) -> Result<Package, Error> {
        let (name, file) = (Network::name_at(path), weights_in(path)?);
        if is_archive_file(&file)? {
            return Package::unpack(name, &read_file(&file)?);
        }
        let folder = file.parent().unwrap_or(path);
        let top = if path.is_dir() { path } else { folder };
        let entry = |file: &Path| {
            file.strip_prefix(top).unwrap_or(file).to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        let mut entries = Vec::new();
        for folder in [top, folder] {
            let files = fs::read_dir(folder.join("."))?.flatten().map(|file| folder.join(file.file_name()));
            entries.extend(files.filter(|file| file.is_file()).map(|file| entry(&file)));
        }
        Package::pick(name, &entry(&file), &entries, |names| {
            names.iter().map(|name| Ok((name.clone(), read_file(&top.join(name))?))).collect()
        })
    }

    /// Takes the name and the bytes of an archive, of a network's file, or of each file in its folder.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn from_files(files: &[(&str, &[u8])]) -> Result<Package, Error> {
        let &(file, bytes) = match files {
            [only] => only,
            _ => &files[only_weights(files.iter().map(|file| file.0))?],
        };
        let name = name_of(file);
        if is_archive(bytes) {
            return Package::unpack(name, bytes);
        }
        Package::pick(name, file, &Vec::from_iter(files.iter().map(|file| file.0.to_owned())), |names| {
            let there = files.iter().filter(|file| names.iter().any(|name| name == file.0));
            Ok(there.map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect())
        })
    }

    fn unpack(name: String, bytes: &[u8]) -> Result<Package, Error> {
        let mut archive = Archive::open(bytes)?;
        let entries = Vec::from_iter(archive.names().map(str::to_owned));
        Package::pick(name, &entries[only_weights(archive.names())?], &entries, |names| archive.unpack(names))
    }

    /// Picks the files that go with `weights` out of `entries`, which are paths with `/` between folders. Each may be
    /// in capitals or not, and in the folder of the weights or one above it. `read` gives the bytes of some entries.
    fn pick(
        name: String,
        weights: &str,
        entries: &[String],
        mut read: impl FnMut(&[String]) -> Result<Vec<File>, Error>,
    ) -> Result<Package, Error> {
        let nearest = |file: &str| {
            let suits = |entry: &&String| {
                let (folder, own) = split_folder(entry);
                own.eq_ignore_ascii_case(file) && weights.starts_with(folder)
            };
            entries.iter().filter(suits).max_by_key(|entry| entry.len()).cloned()
        };
        // The usual files come in one pass with the weights. Only a progress table of another name takes a second.
        let usual = [MANIFEST, OPTIONS, PROGRESS].into_iter().filter_map(nearest);
        let mut files = read(&Vec::from_iter(usual.chain([weights.to_owned()])))?;
        let (folder, weights) = (split_folder(weights).0, take(&mut files, weights).ok_or(Error::NoNetwork)?);
        let mut find = |file: &str| -> Result<Option<File>, Error> {
            let Some(entry) = nearest(file) else { return Ok(None) };
            let bytes = match take(&mut files, &entry) {
                None => take(&mut read(from_ref(&entry))?, &entry),
                bytes => bytes,
            };
            Ok(bytes.map(|bytes| (file.to_owned(), bytes)))
        };

        let manifest = match (find(MANIFEST)?, folder.trim_end_matches('/')) {
            (Some((_, bytes)), _) => manifest::decode(&bytes, Path::new(MANIFEST))?,
            (None, folder) if folder.is_empty() || folder == name => {
                Manifest { origin: name.clone(), ..Manifest::default() }
            }
            (None, folder) => Manifest { origin: format!("{name}/{folder}"), ..Manifest::default() },
        };
        let mut beside = Vec::from_iter(find(OPTIONS)?);
        let settings = beside.iter().flat_map(|(_, bytes)| options::read(bytes));
        let named = settings.rev().find(|(name, _)| name.eq_ignore_ascii_case("LS_PROGRESS_COEFF"));
        let progress = named.map_or(PROGRESS.to_owned(), |(_, file)| file);
        // It becomes a file of the store, so it must not name another folder.
        if is_plain_name(&progress) {
            beside.extend(find(&progress)?);
        }
        Ok(Package { name, manifest, weights, beside })
    }

    /// Whether the two differ in no more than their names and manifests.
    pub(crate) fn has_files_of(&self, other: &Package) -> bool {
        (&self.weights, &self.beside) == (&other.weights, &other.beside)
    }

    /// Loads the network. `options` override the package's own settings.
    ///
    /// # Errors
    /// As [`Network::from_files`].
    pub fn load(&self, options: &LoadOptions) -> Result<Network, NetworkError> {
        let beside = Vec::from_iter(self.beside.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
        Ok(Network::from_files(&self.weights, &beside, &self.manifest.under(options))?.named(&self.name))
    }

    /// Calls `visit` with the name and the bytes of each file of the network's folder, as a store keeps it.
    ///
    /// # Errors
    /// The first error of `visit`.
    pub fn for_each_file<E>(&self, mut visit: impl FnMut(&str, &[u8]) -> Result<(), E>) -> Result<(), E> {
        visit(WEIGHTS, &self.weights)?;
        self.beside.iter().try_for_each(|(name, bytes)| visit(name, bytes))?;
        visit(MANIFEST, &manifest::encode(&self.manifest))
    }
}

/// Whether a name is that of a file or folder, and no path, on every system.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_reserved = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    !name.is_empty()
        && !name.starts_with(['.', ' '])
        && !name.ends_with(['.', ' '])
        && !name.contains(is_reserved)
}

/// Whether a file is named as a network's weights are. macOS adds files that start with `._` to an archive.
pub(crate) fn is_weights(path: &str) -> bool {
    let file = split_folder(path).1.to_ascii_lowercase();
    (file.ends_with(WEIGHTS) || file.ends_with(".ynn")) && !file.starts_with("._")
}

/// The place of the one network among `names`.
pub(crate) fn only_weights<'a>(names: impl Iterator<Item = &'a str>) -> Result<usize, Error> {
    match &Vec::from_iter(names.enumerate().filter(|(_, name)| is_weights(name)))[..] {
        [] => Err(Error::NoNetwork),
        &[(place, _)] => Ok(place),
        several => Err(Error::SeveralNetworks(
            several.iter().map(|(_, name)| name.escape_debug().to_string()).collect(),
        )),
    }
}

/// The name of a network at a path that is not on the disk, where the working folder must play no part.
pub(crate) fn name_of(path: &str) -> String {
    Network::name_at(&Path::new("/").join(path))
}

/// An entry's folder, with its last `/`, and its own name.
fn split_folder(entry: &str) -> (&str, &str) {
    entry.split_at(entry.rfind('/').map_or(0, |slash| slash + 1))
}

fn take(files: &mut Vec<File>, name: &str) -> Option<Vec<u8>> {
    Some(files.remove(files.iter().position(|file| file.0 == name)?).1)
}

fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let file = fs::File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES { Err(Error::TooLarge) } else { Ok(read_at_most(file, MAX_BYTES)?) }
}
