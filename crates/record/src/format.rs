//! The formats, and how their files are encoded.

use std::fmt;
use std::str::FromStr;

use encoding_rs::SHIFT_JIS;

use crate::error::{Error, Result};

/// A way to write a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Kakinoki's numbered moves: `1 ７六歩(77)`. It holds all that a record can.
    Kif,
    /// Kakinoki's moves as newspapers print them: `▲７六歩`. It has no times.
    Ki2,
    /// Kakinoki's diagram of one position. What is written is the last position of the main line.
    Bod,
    /// The Computer Shogi Association's: `+7776FU`. It has no branches or bookmarks.
    Csa,
    /// JSON Kifu Format.
    Jkf,
    /// The `position` line that an engine is sent: the start and the main line's moves.
    Usi,
}

/// How text becomes the bytes of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Shift_JIS for KIF, KI2 and BOD, unless that would lose a character. Else UTF-8.
    #[default]
    Customary,
    /// UTF-8, as in `.kifu` and `.ki2u` files.
    Utf8,
}

impl Format {
    const ALL: [Format; 6] = [Format::Kif, Format::Ki2, Format::Bod, Format::Csa, Format::Jkf, Format::Usi];

    /// The usual end of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        ["kif", "ki2", "bod", "csa", "jkf", "usi"][self as usize]
    }

    /// What stands between two games in one file.
    pub fn separator(self) -> &'static str {
        match self {
            Format::Kif | Format::Ki2 | Format::Bod => "\n",
            Format::Csa => "/\n",
            Format::Jkf | Format::Usi => "",
        }
    }

    /// The bytes of a file that holds `text`, which is one or more records in this format. Kakinoki's formats get
    /// CRLF, and KIF and KI2 a first line that names the encoding.
    pub fn encode(self, text: &str, encoding: Encoding) -> Vec<u8> {
        if !matches!(self, Format::Kif | Format::Ki2 | Format::Bod) {
            return text.as_bytes().to_vec();
        }
        let text = text.replace('\n', "\r\n");
        let shift_jis = (encoding == Encoding::Customary).then(|| SHIFT_JIS.encode(&text).0);
        // The encoder's own flag misses the characters that it swaps for a like one, such as `¥`.
        let (name, bytes) = match shift_jis.as_deref().filter(|bytes| SHIFT_JIS.decode(bytes).0 == text) {
            Some(bytes) => ("Shift_JIS", bytes),
            None => ("UTF-8", text.as_bytes()),
        };
        let declaration = match self {
            Format::Bod => String::new(),
            _ => format!("#{self} version=2.0 encoding={name}\r\n"),
        };
        [declaration.as_bytes(), bytes].concat()
    }
}

/// The name in capitals, such as `KIF`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.extension().to_ascii_uppercase())
    }
}

/// Reads a name such as `kif`, in either case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        let found = Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::syntax(name, "is not one of kif, ki2, bod, csa, jkf and usi"))
    }
}
