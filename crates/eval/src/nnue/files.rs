//! Reading YaneuraOu's network files, classic and SFNN.
//!
//! After a header come the transformer's hash, biases and rows, then for each layer stack a hash and each layer's
//! biases and weights. Numbers are little-endian, and each output's weights are padded to a multiple of 32.
//! The files do not state their architecture, so it is worked out from their sizes, before memory is taken.

mod classic;
mod folder;
mod header;
mod leb128;
mod selection;
mod settings;
mod sfnn;
mod shape;

use std::io::{Read, Seek};
use std::num::NonZeroU8;

pub(crate) use self::folder::Folder;
use self::header::Header;
pub(crate) use self::header::MAX_DESCRIPTION;
pub use self::settings::LoadOptions;
use self::settings::Settings;
pub(crate) use self::settings::{PROGRESS_BYTES, Report, Setting};
pub(crate) use self::shape::MAX_WIDTH;
use super::weights::Weights;
use crate::{Limitation, NetworkError};

const VERSION: u32 = 0x7AF3_2F16;
/// The versions of other programs' dialects, which look alike but evaluate differently.
const DIALECTS: [u32; 2] = [0x7AF3_2F20, 0x7AF3_2F21];

/// Reads the rest of a file of `length` bytes that starts with `version`, and gives its weights and their `FV_SCALE`.
pub(crate) fn read(
    version: u32,
    reader: &mut (impl Read + Seek),
    length: u64,
    folder: Folder<'_>,
    options: &LoadOptions,
    report: &mut Report,
) -> Result<(Weights, Setting<NonZeroU8>), NetworkError> {
    if DIALECTS.contains(&version) {
        return Err(NetworkError::Unsupported(Limitation::Dialect(version)));
    } else if version != VERSION {
        return Err(NetworkError::NotANetwork);
    }
    let header = Header::read(reader, length)?;
    let settings = Settings::read(folder, options, report)?;
    let weights = if leb128::is_next(reader)? {
        sfnn::read(reader, &header, &settings, report)?
    } else {
        classic::read(reader, &header, report)?
    };
    Ok((weights, settings.fv_scale))
}
