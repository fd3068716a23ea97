//! The networks that a user has, and the one order of precedence among them.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use serde::{Deserialize, Serialize};
use yomisuji_board::Cpu;
use yomisuji_eval::{BUILT_IN, Evaluation, LoadOptions, Network};
use yomisuji_files::Writer;

use crate::loading::weights_in;
use crate::manifest::{self, MANIFEST, Manifest};
use crate::package::is_plain_name;
use crate::{Error, Package, load};

/// The file of the [`Choice`]. It is beside the folder of the networks, so no network can have its name.
const CHOICE: &str = "network-in-use.json";

#[derive(Serialize, Deserialize)]
struct Choice {
    name: String,
}

/// The networks that are installed or bundled, and the choice among them. The default store has none, and so always
/// gives the built-in network.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// The user's folder of data.
    data: Option<PathBuf>,
    /// The executable's folder.
    program: Option<PathBuf>,
    /// The value of `YOMISUJI_NETWORK`.
    variable: Option<PathBuf>,
}

/// A network in a [`Store`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The name by which it is chosen.
    pub name: String,
    /// The folder of its files.
    pub folder: PathBuf,
    /// Whether it came with the executable, and was not installed by the user.
    pub is_bundled: bool,
}

impl Entry {
    /// What is known of the network besides its files.
    ///
    /// # Errors
    /// If that record cannot be read.
    pub fn manifest(&self) -> Result<Manifest, Error> {
        Ok(manifest::read(&self.folder.join(MANIFEST))?.unwrap_or_default())
    }
}

impl Store {
    /// The folder that holds a folder for each network, in the user's data and beside the executable.
    pub const FOLDER: &str = "networks";

    /// The store that the commands use. It is in the folder that `YOMISUJI_DATA` names, or else in `yomisuji` in the
    /// system's folder for a user's data.
    pub fn of_user() -> Store {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = || Some(choose_native_strategy().ok()?.data_dir().join("yomisuji"));
        // On macOS the executable's path may be that of a link to it.
        let executable = env::current_exe().and_then(fs::canonicalize).ok();
        Store {
            data: variable("YOMISUJI_DATA").or_else(usual),
            program: executable.and_then(|path| Some(path.parent()?.to_owned())),
            variable: variable("YOMISUJI_NETWORK"),
        }
    }

    /// A store in `folder`, which no variable and no bundled network affects.
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store { data: Some(folder.into()), ..Store::default() }
    }

    /// The installed networks by name, and then the bundled ones whose names those leave free.
    pub fn list(&self) -> Vec<Entry> {
        let mut entries = entries_in(self.data.as_deref(), false);
        for bundled in entries_in(self.program.as_deref(), true) {
            if !entries.iter().any(|entry| is_same_name(&entry.name, &bundled.name)) {
                entries.push(bundled);
            }
        }
        entries
    }

    /// The network of this name, in capitals or not.
    pub fn find(&self, name: &str) -> Option<Entry> {
        self.list().into_iter().find(|entry| is_same_name(&entry.name, name))
    }

    /// The path of the network to use, or `None` for the built-in one. It is the first of these that there is:
    ///
    /// 1. `option`, as [`resolve`](Self::resolve) reads it.
    /// 2. The variable `YOMISUJI_NETWORK`, read likewise.
    /// 3. The network that was [chosen](Self::choose).
    /// 4. A network that is bundled with the executable.
    /// 5. The built-in network.
    ///
    /// # Errors
    /// If the chosen network is gone, or the choice cannot be read. No other network then takes its place.
    pub fn locate(&self, option: Option<&Path>) -> Result<Option<PathBuf>, Error> {
        if let Some(named) = option.or(self.variable.as_deref()) {
            return Ok(self.resolve(named));
        }
        let entry = match self.choice()? {
            Some(name) if name == BUILT_IN => None,
            Some(name) => Some(self.find(&name).ok_or(Error::ChoiceGone(name))?),
            None => entries_in(self.program.as_deref(), true).into_iter().next(),
        };
        Ok(entry.map(|entry| entry.folder))
    }

    /// The path that an option stands for: itself if that holds a network, or else the network of that name. `built-in` has none.
    pub fn resolve(&self, option: &Path) -> Option<PathBuf> {
        match option.to_str().filter(|_| !weights_in(option).is_ok_and(|file| file.exists())) {
            Some(name) if is_same_name(name, BUILT_IN) => None,
            name => {
                Some(name.and_then(|name| self.find(name)).map_or(option.to_owned(), |entry| entry.folder))
            }
        }
    }

    /// Loads the network in use, for the best kernel.
    ///
    /// # Errors
    /// As [`locate`](Self::locate) and [`load`].
    pub fn evaluation(&self) -> Result<Evaluation, Error> {
        let Some(path) = self.locate(None)? else { return Ok(Evaluation::default()) };
        Ok(Evaluation::new(load(&path, &LoadOptions::default())?, Cpu::best()))
    }

    /// The value of `YOMISUJI_NETWORK`, if it is set and so outranks the choice.
    pub fn variable(&self) -> Option<&Path> {
        self.variable.as_deref()
    }

    /// Checks that a network can be installed under `name`, on any system.
    ///
    /// # Errors
    /// If it cannot.
    pub fn check_name(name: &str) -> Result<(), Error> {
        if !is_plain_name(name) || name.starts_with('-') || is_same_name(name, BUILT_IN) {
            return Err(Error::BadName(name.escape_debug().to_string()));
        }
        Ok(())
    }

    /// Installs a network under its name, whole or not at all, and returns it loaded. It does not choose it.
    /// Installing the same network again changes only its `FV_SCALE`, if the manifest gives one.
    ///
    /// # Errors
    /// If the network does not load, its name is bad or is another network's, or the store cannot be written.
    pub fn add(&self, package: &Package) -> Result<Network, Error> {
        Store::check_name(&package.name)?;
        let (writer, options) = (Writer::default(), LoadOptions::default());
        let network = package.load(&options)?;
        if let Some(entry) = self.find(&package.name) {
            let loaded = Package::read(&entry.folder).and_then(|there| Ok((there.load(&options)?, there)));
            let (installed, there) = loaded.map_err(|_| Error::InTheWay(entry.folder.clone()))?;
            if !there.has_files_of(package) {
                return Err(Error::NameTaken(entry.name));
            } else if [None, there.manifest.fv_scale].contains(&package.manifest.fv_scale) {
                return Ok(installed);
            } else if !entry.is_bundled {
                let file = writer.file(entry.folder.join(MANIFEST)).replacing(|_| true);
                file.write(&manifest::encode(&package.manifest))?;
                return Ok(network);
            }
        }
        let folder = self.data()?.join(Store::FOLDER).join(&package.name);
        if folder.exists() {
            return Err(Error::InTheWay(folder));
        }
        writer.folder(&folder, |draft| {
            package.for_each_file(|name, bytes| writer.file(draft.join(name)).write(bytes).map(drop))
        })?;
        Ok(network)
    }

    /// Makes the network of this name, which may be `built-in`, the one in use from now on.
    ///
    /// # Errors
    /// If there is no such network, or the store cannot be written.
    pub fn choose(&self, name: &str) -> Result<(), Error> {
        let name = match self.find(name) {
            Some(entry) => entry.name,
            None if is_same_name(name, BUILT_IN) => BUILT_IN.to_owned(),
            None => return Err(Error::NotInstalled(name.to_owned())),
        };
        let data = self.data()?;
        fs::create_dir_all(data).map_err(|cause| Error::Write(data.to_owned(), cause))?;
        Writer::default()
            .file(data.join(CHOICE))
            .replacing(|_| true)
            .write(&manifest::encode(&Choice { name }))?;
        Ok(())
    }

    /// Deletes an installed network. If it was the chosen one, then none is.
    ///
    /// # Errors
    /// If no such network was installed by the user, or the store cannot be written.
    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let entry = match self.find(name) {
            Some(entry) if !entry.is_bundled => entry,
            None if !is_same_name(name, BUILT_IN) => return Err(Error::NotInstalled(name.to_owned())),
            _ => return Err(Error::NotRemovable(name.to_owned())),
        };
        Writer::default().remove_folder(&entry.folder)?;
        if self.choice().is_ok_and(|choice| choice.is_some_and(|chosen| is_same_name(&chosen, name))) {
            let path = self.data()?.join(CHOICE);
            fs::remove_file(&path).map_err(|cause| Error::Write(path, cause))?;
        }
        Ok(())
    }

    fn choice(&self) -> Result<Option<String>, Error> {
        let Some(data) = &self.data else { return Ok(None) };
        Ok(manifest::read::<Choice>(&data.join(CHOICE))?.map(|choice| choice.name))
    }

    fn data(&self) -> Result<&Path, Error> {
        self.data.as_deref().ok_or(Error::NoFolder)
    }
}

/// Windows and macOS would take two such names for one folder.
fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// Only a folder with a manifest counts, so nothing else is ever used or deleted. A draft's name starts with a dot.
fn entries_in(parent: Option<&Path>, is_bundled: bool) -> Vec<Entry> {
    let folders = parent.and_then(|parent| fs::read_dir(parent.join(Store::FOLDER)).ok());
    let entry = |folder: fs::DirEntry| {
        let (name, folder) = (folder.file_name().into_string().ok()?, folder.path());
        (is_plain_name(&name) && folder.join(MANIFEST).is_file()).then_some(Entry {
            name,
            folder,
            is_bundled,
        })
    };
    let mut entries = Vec::from_iter(folders.into_iter().flatten().flatten().filter_map(entry));
    entries.sort_by(|one, other| one.name.cmp(&other.name));
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_source_outranks_the_next() {
        let root = tempfile::tempdir().unwrap();
        let [bundled, mine, other] =
            ["program/networks/bundled", "data/networks/mine", "data/networks/other"].map(|name| {
                let folder = root.path().join(name);
                fs::create_dir_all(&folder).unwrap();
                fs::write(folder.join(MANIFEST), "").unwrap();
                Some(folder)
            });
        let mut store = Store::at(root.path().join("data"));
        assert_eq!(store.locate(None).unwrap(), None);
        store.program = Some(root.path().join("program"));
        assert_eq!(store.locate(None).unwrap(), bundled);
        assert!(matches!(store.remove("bundled"), Err(Error::NotRemovable(_))));
        store.choose(BUILT_IN).unwrap();
        assert_eq!(store.locate(None).unwrap(), None);
        store.choose("MINE").unwrap();
        assert_eq!(store.locate(None).unwrap(), mine);
        store.variable = Some("other".into());
        assert_eq!(store.locate(None).unwrap(), other);
        assert_eq!(store.locate(Some(Path::new("bundled"))).unwrap(), bundled);
        assert_eq!(store.locate(Some(Path::new(BUILT_IN))).unwrap(), None);

        store.variable = None;
        store.remove("mine").unwrap();
        assert_eq!(store.locate(None).unwrap(), bundled);
    }
}
