//! Loading a network in any form in which people have one.

use std::fs;
use std::path::{Path, PathBuf};

use yomisuji_eval::{LoadOptions, Network};
use yomisuji_platform::FileStamp;

use crate::archive::is_archive_file;
use crate::manifest::{self, MANIFEST, Manifest};
use crate::package::{is_weights, only_weights};
use crate::{Error, Package};

/// The file of the weights in a network's folder.
pub(crate) const WEIGHTS: &str = "nn.bin";

/// Loads a network's file, its folder, or a 7z or zip archive of it, and names it after that.
///
/// # Errors
/// If it cannot be read or unpacked, does not hold exactly one network, or [`Network::load_with`] refuses that.
pub fn load(path: &Path, options: &LoadOptions) -> Result<Network, Error> {
    let file = weights_in(path)?;
    let is_further_down = path.is_dir() && file != path.join(WEIGHTS);
    if is_further_down || is_archive_file(&file)? {
        let stamp = FileStamp::new(&file);
        return Ok(Package::read(path)?.load(options)?.watching(stamp));
    }
    // From the disk a large network is decoded as it is read, and is never in memory twice.
    let manifest = manifest::read::<Manifest>(&file.with_file_name(MANIFEST))?;
    Ok(Network::load_with(
        &file,
        &manifest.map_or_else(|| options.clone(), |manifest| manifest.under(options)),
    )?)
}

/// Loads a network from the name and the bytes of an archive, of its file, or of each file in its folder.
///
/// # Errors
/// As [`load`].
pub fn from_files(files: &[(&str, &[u8])]) -> Result<Network, Error> {
    Ok(Package::from_files(files)?.load(&LoadOptions::default())?)
}

/// Whether the name of a file, or the files in a folder, say that it is meant as a network.
pub fn is_network(path: &Path) -> bool {
    let file = weights_in(path).unwrap_or_default();
    let is_packed =
        file.extension().is_some_and(|end| ["7z", "zip"].iter().any(|it| end.eq_ignore_ascii_case(it)));
    is_packed || file.file_name().is_some_and(|name| is_weights(&name.to_string_lossy()))
}

/// `path`, or the network in it if it is a folder. That may be a folder further down, such as `eval`.
pub(crate) fn weights_in(path: &Path) -> Result<PathBuf, Error> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    } else if path.join(WEIGHTS).exists() {
        return Ok(path.join(WEIGHTS));
    }
    let children = fs::read_dir(path)?.flatten().map(|entry| entry.path());
    let files = children.map(|child| if child.is_dir() { child.join(WEIGHTS) } else { child });
    let mut files = Vec::from_iter(files.filter(|file| file.is_file()));
    files.sort();
    let names =
        Vec::from_iter(files.iter().map(|file| file.strip_prefix(path).unwrap_or(file).to_string_lossy()));
    Ok(files[only_weights(names.iter().map(AsRef::as_ref))?].clone())
}
