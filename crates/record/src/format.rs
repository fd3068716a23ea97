//! The formats of records, and the writer of each.

use std::fmt;

use crate::record::Record;
use crate::{csa, jkf, kakinoki, usi};

/// A way to write a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Kakinoki's numbered moves: `1 ７六歩(77)`. It holds all that a record can.
    Kif,
    /// Kakinoki's moves as newspapers print them: `▲７六歩`. It has no times.
    Ki2,
    /// Kakinoki's diagram of one position. Writing a record gives the last position of its main line.
    Bod,
    /// The Computer Shogi Association's format: `+7776FU`. It has no branches or bookmarks.
    Csa,
    /// JSON Kifu Format.
    Jkf,
    /// The `position` line that an engine is sent: the start and the main line's moves.
    Usi,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 6] =
        [Format::Kif, Format::Ki2, Format::Bod, Format::Csa, Format::Jkf, Format::Usi];

    /// The usual extension of the format's files, without the dot.
    pub fn extension(self) -> &'static str {
        ["kif", "ki2", "bod", "csa", "jkf", "usi"][self as usize]
    }

    /// The text that separates two games in one file.
    pub fn separator(self) -> &'static str {
        match self {
            Format::Kif | Format::Ki2 | Format::Bod => "\n",
            Format::Csa => "/\n",
            Format::Jkf | Format::Usi => "",
        }
    }
}

/// The name in capitals, such as `KIF`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.extension().to_ascii_uppercase())
    }
}

impl Record {
    /// The record as text. Every line ends in `\n`.
    pub fn write(&self, format: Format) -> String {
        match format {
            Format::Kif => kakinoki::write_kif(self),
            Format::Ki2 => kakinoki::write_ki2(self),
            Format::Bod => kakinoki::write_bod(self),
            Format::Csa => csa::write(self),
            Format::Jkf => jkf::write(self),
            Format::Usi => usi::write(self),
        }
    }
}
