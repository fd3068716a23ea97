//! Networks that are published for download, and the checks that a download must pass.

use std::num::NonZeroU8;

use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};
use yomisuji_board::{Cpu, Position};
use yomisuji_eval::{Evaluation, LoadOptions};

use crate::package::name_of;
use crate::{Credit, DownloadError, Error, Package, Store, download};

const TUYOURAOU_FOLDER: &str = "https://storage.yaneu.com/yaneuraou";
const TUYOURAOU_PROGRESS: &str = "a2d18f0564639c945b5d6469e9b437cd64a526ad4fbcef02ab1d8f547d08e5f1";

/// A published network: where it is, and how to tell that it came whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Release {
    /// The name that it is installed under.
    pub name: String,
    /// The address of its archive, or of its only file.
    pub address: String,
    /// The SHA-256 of that, in hexadecimal.
    pub sha256: String,
    /// The name and the SHA-256 of each unpacked file that has a known one.
    pub files: Vec<(String, String)>,
    /// Its `FV_SCALE`, if its archive does not give that.
    pub fv_scale: Option<NonZeroU8>,
    /// YaneuraOu's static value of the start position, if that is known.
    pub start_value: Option<i32>,
    /// Whose network it is, if that is known.
    pub credit: Option<Credit>,
}

impl Release {
    /// The networks that can be had by name, the recommended one first.
    pub fn all() -> Vec<Release> {
        let tuyouraou = |name: &str, archive: &str, [sha256, weights]: [&str; 2], start_value| Release {
            name: name.into(),
            address: format!("{TUYOURAOU_FOLDER}/{archive}"),
            sha256: sha256.into(),
            files: vec![
                ("nn.bin".into(), weights.into()),
                ("progress.bin".into(), TUYOURAOU_PROGRESS.into()),
            ],
            fv_scale: None,
            start_value,
            credit: Some(Credit {
                title: format!("つようら王11 {name} (TuyouraOu 11 {name})"),
                author: "やねうら王プロジェクト (the YaneuraOu project)".into(),
                year: 2026,
                licence: "MIT".into(),
                page: "https://yaneurao.fanbox.cc/posts/12761272".into(),
            }),
        };
        vec![
            tuyouraou(
                "micro",
                "TuyouraOu11micro-SFNN_ka2_2048_8_64_progress8-epoch0010-20261001.7z",
                [
                    "d1326e9a620c30d40ae553259dd0b6828d2f4e9fca3b6ab9440566579ab0e8c2",
                    "7f9545dbf73b87acf312146daabf59c4f17d0845c87d587fa19caed51707dddb",
                ],
                Some(52),
            ),
            tuyouraou(
                "mini",
                "TuyouraOu11mini-SFNN_ka2_4096_8_64_progress8-epoch0010-20261003.7z",
                [
                    "bd5cd719e000ee3e8c4f158ecd7b56913655569fa73911bd95209f55bbb772ea",
                    "45323c65135da65d6c2c364eea93a5af6a285c27ebfb07eab4afbe737ef74508",
                ],
                None,
            ),
        ]
    }

    /// The one of [`all`](Self::all) that has this name, in capitals or not.
    pub fn named(name: &str) -> Option<Release> {
        Release::all().into_iter().find(|release| release.name.eq_ignore_ascii_case(name))
    }

    /// Any network at an address, named after its file.
    pub fn at(address: &str, sha256: &str) -> Release {
        let name = name_of(&percent_decode_str(without_query(address)).decode_utf8_lossy());
        let address = address.to_owned();
        Release {
            name,
            address,
            sha256: sha256.into(),
            files: Vec::new(),
            fv_scale: None,
            start_value: None,
            credit: None,
        }
    }

    /// The same release from a mirror: the address of a folder that has the archive under its own name, or that of
    /// a 7z or zip file.
    #[must_use]
    pub fn mirrored(self, mirror: &str) -> Release {
        let address = match [".7z", ".zip"].iter().any(|end| file_of(mirror).ends_with(end)) {
            true => mirror.to_owned(),
            false => format!("{}/{}", mirror.trim_end_matches('/'), file_of(&self.address)),
        };
        Release { address, ..self }
    }

    /// Downloads the network into memory, checks its hash, unpacks it and [checks](Self::check) it. `progress` hears
    /// the bytes so far, and their total if the server gives it.
    ///
    /// # Errors
    /// If the download fails, or any check does.
    pub fn fetch(&self, progress: impl FnMut(u64, Option<u64>)) -> Result<Package, Error> {
        let (file, bytes) = (file_of(&self.address), download::get(&self.address, progress)?);
        check_hash(file, &bytes, &self.sha256)?;
        let mut package = Package::from_files(&[(file, &bytes)])?;
        package.name = self.name.clone();
        package.manifest.credit = self.credit.clone().or(package.manifest.credit);
        package.manifest.fv_scale = self.fv_scale.or(package.manifest.fv_scale);
        self.check(&package)?;
        Ok(package)
    }

    /// The network from `store`, if it is there and its files' hashes show it to be this one.
    pub fn installed_in(&self, store: &Store) -> Option<Package> {
        let package = Package::read(&store.find(&self.name)?.folder).ok()?;
        (!self.files.is_empty() && self.check(&package).is_ok()).then_some(package)
    }

    /// Checks that the package's files have their known hashes, and that it loads and gives the known value.
    ///
    /// # Errors
    /// If it does not.
    pub fn check(&self, package: &Package) -> Result<(), Error> {
        package.for_each_file(|file, bytes| {
            let known = self.files.iter().find(|(name, _)| name == file);
            known.map_or(Ok(()), |(_, sha256)| check_hash(file, bytes, sha256))
        })?;
        let network = package.load(&LoadOptions::default())?;
        let found = Evaluation::new(network, Cpu::best()).raw_value(&Position::startpos());
        match self.start_value {
            Some(expected) if found != expected => Err(DownloadError::StartValue { expected, found }.into()),
            _ => Ok(()),
        }
    }
}

/// The last part of an address's path.
fn file_of(address: &str) -> &str {
    without_query(address).rsplit('/').next().unwrap_or_default()
}

fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

fn check_hash(file: &str, bytes: &[u8], expected: &str) -> Result<(), DownloadError> {
    let found = hex::encode(Sha256::digest(bytes));
    if found.eq_ignore_ascii_case(expected) {
        return Ok(());
    }
    Err(DownloadError::Hash { file: file.into(), expected: expected.into(), found })
}
