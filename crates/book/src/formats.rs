//! The formats of book files: YaneuraOu's `.db` and `.ybb`, Apery's `.bin` and ShogiGUI's `.sbk`.

pub(crate) mod apery;
mod kif;
pub(crate) mod sbk;
pub(crate) mod storage;
pub(crate) mod text;
mod whole;
pub(crate) mod ybb;

use std::fmt;
use std::path::Path;

pub use self::whole::Reading;

/// The formats of book files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookFormat {
    /// YaneuraOu's text, `.db`.
    Text,
    /// YaneuraOu's binary format, `.ybb`.
    Ybb,
    /// Apery's format, `.bin`.
    Apery,
    /// ShogiGUI's format, `.sbk`.
    Sbk,
}

impl BookFormat {
    /// The format of a file. Its first bytes show YaneuraOu's two formats, and its extension tells the others.
    pub(crate) fn of(start: &[u8], path: &Path) -> BookFormat {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            _ if start.starts_with(ybb::MAGIC) => BookFormat::Ybb,
            _ if text::is_start(start) => BookFormat::Text,
            Some(extension) if extension == "ybb" => BookFormat::Ybb,
            Some(extension) if extension == "bin" => BookFormat::Apery,
            Some(extension) if extension == "sbk" => BookFormat::Sbk,
            _ => BookFormat::Text,
        }
    }
}

impl fmt::Display for BookFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            BookFormat::Text => "a YaneuraOu text book",
            BookFormat::Ybb => "a YaneuraOu binary book",
            BookFormat::Apery => "an Apery book",
            BookFormat::Sbk => "a ShogiGUI book",
        })
    }
}
