#![doc = include_str!("../README.md")]

mod archive;
#[cfg(feature = "download")]
mod download;
mod error;
mod loading;
mod manifest;
mod package;
#[cfg(feature = "download")]
mod release;
mod store;

pub use error::{ArchiveError, DownloadError, Error};
pub use loading::{from_files, is_network, load};
pub use manifest::{Credit, Manifest};
pub use package::Package;
#[cfg(feature = "download")]
pub use release::Release;
pub use store::{Entry, Store};

/// The most bytes that an archive may have, packed or unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
