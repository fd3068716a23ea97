//! The store's own files: what it knows of each network, and which is in use.

use std::num::NonZeroU8;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use yomisuji_eval::LoadOptions;

use crate::Error;

/// The file of a [`Manifest`], in its network's folder.
pub(crate) const MANIFEST: &str = "yomisuji-network.json";
const VERSION: u32 = 1;

/// What is known of a network besides its files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The name of the archive or folder that the network came in, which may tell its architecture.
    pub origin: String,
    /// The `FV_SCALE` that was given with the network, which overrides its `eval_options.txt`.
    pub fv_scale: Option<NonZeroU8>,
    /// Whose network it is, if that is known.
    pub credit: Option<Credit>,
}

/// Whose network it is, and on what terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    /// The network's published name.
    pub title: String,
    /// Who holds its copyright.
    pub author: String,
    /// The year in which it was published.
    pub year: u16,
    /// The SPDX name of its licence.
    pub licence: String,
    /// The page on which its author published it.
    pub page: String,
}

impl Manifest {
    /// `options`, with the manifest's settings where the caller has given none.
    pub(crate) fn under(&self, options: &LoadOptions) -> LoadOptions {
        let mut options = options.clone();
        options.fv_scale = options.fv_scale.or(self.fv_scale);
        options.origin.get_or_insert_with(|| self.origin.clone());
        options
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    record: T,
}

pub(crate) fn encode(record: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_string_pretty(&Versioned { version: VERSION, record });
    (json.expect("a record has only plain fields") + "\n").into_bytes()
}

/// Reads the `bytes` of the file at `path`.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> Result<T, Error> {
    match serde_json::from_slice(bytes) {
        Ok(Versioned { version: VERSION, record }) => Ok(record),
        _ => Err(Error::BadRecord(path.to_owned())),
    }
}

/// Reads the file at `path`, if there is one.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    if path.is_file() { decode(&std::fs::read(path)?, path).map(Some) } else { Ok(None) }
}
