//! A network's own files, picked out of the archive or folder that it was published in.

use std::fs;
use std::path::Path;

use yomisuji_eval::{LoadOptions, Network, NetworkError, options};

use crate::archive::{Archive, File, is_archive, read_at_most};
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
        let file = weights_in(path)?;
        let (name, bytes) = (Network::name_at(&file), read_file(&file)?);
        if is_archive(&bytes) {
            return Package::unpack(name, &bytes);
        }
        Package::assemble(name, bytes, |names| {
            let there = names.iter().filter(|name| file.with_file_name(name).is_file());
            there.map(|name| Ok((name.clone(), read_file(&file.with_file_name(name))?))).collect()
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
        Package::assemble(name, bytes.to_vec(), |names| {
            let there = files.iter().filter(|file| names.iter().any(|name| name == file.0));
            Ok(there.map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect())
        })
    }

    fn unpack(name: String, bytes: &[u8]) -> Result<Package, Error> {
        let mut archive = Archive::open(bytes)?;
        let entries = Vec::from_iter(archive.names().map(str::to_owned));
        let entry = &entries[only_weights(archive.names())?];
        let (folder, weights) = entry.split_at(entry.rfind('/').map_or(0, |slash| slash + 1));
        let mut unpack = |names: &[String]| -> Result<Vec<File>, Error> {
            let files =
                archive.unpack(&Vec::from_iter(names.iter().map(|name| format!("{folder}{name}"))))?;
            Ok(files.into_iter().map(|(name, bytes)| (name[folder.len()..].to_owned(), bytes)).collect())
        };
        // The usual files come in the same pass as the weights. Only a table of another name takes a second.
        let mut files = unpack(&[weights, MANIFEST, OPTIONS, PROGRESS].map(str::to_owned))?;
        let weights = take(&mut files, weights).ok_or(Error::NoNetwork)?;
        let mut package = Package::assemble(name, weights, |names| {
            let found = Vec::from_iter(files.extract_if(.., |file| names.contains(&file.0)));
            if found.is_empty() { unpack(names) } else { Ok(found) }
        })?;
        if package.manifest.origin == package.name && !folder.is_empty() {
            package.manifest.origin += &format!("/{}", folder.trim_end_matches('/'));
        }
        Ok(package)
    }

    /// `find` gives those of some files that lie beside the weights.
    fn assemble(
        name: String,
        weights: Vec<u8>,
        mut find: impl FnMut(&[String]) -> Result<Vec<File>, Error>,
    ) -> Result<Package, Error> {
        let mut beside = find(&[MANIFEST, OPTIONS].map(str::to_owned))?;
        let manifest = match take(&mut beside, MANIFEST) {
            Some(bytes) => manifest::decode(&bytes, Path::new(MANIFEST))?,
            None => Manifest { origin: name.clone(), ..Manifest::default() },
        };
        let settings = beside.iter().flat_map(|(_, bytes)| options::read(bytes));
        let named = settings.rev().find(|(name, _)| name.eq_ignore_ascii_case("LS_PROGRESS_COEFF"));
        let progress = named.map_or(PROGRESS.to_owned(), |(_, file)| file);
        // It becomes a file of the store, so it must not name another folder.
        if is_plain_name(&progress) {
            beside.extend(find(&[progress])?);
        }
        Ok(Package { name, manifest, weights, beside })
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
    let file = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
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

/// The name of a network whose file has no folder.
pub(crate) fn name_of(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().trim_end_matches(".nn").to_owned()
}

fn take(files: &mut Vec<File>, name: &str) -> Option<Vec<u8>> {
    Some(files.remove(files.iter().position(|file| file.0 == name)?).1)
}

fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let file = fs::File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES { Err(Error::TooLarge) } else { Ok(read_at_most(file, MAX_BYTES)?) }
}
