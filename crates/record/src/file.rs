//! A record as a file: its encoding, and the extension that tells other programs of it.

use encoding_rs::SHIFT_JIS;

use crate::format::Format;
use crate::record::Record;

/// The characters of Shift_JIS that Unicode has twice: as JIS and macOS map them, and as Windows and the encoder do.
const TWINS: [(char, char); 7] = [
    ('\u{301c}', '\u{ff5e}'), // The wave dash.
    ('\u{2212}', '\u{ff0d}'), // The minus sign.
    ('\u{2016}', '\u{2225}'), // The double vertical line.
    ('\u{2014}', '\u{2015}'), // The dash.
    ('\u{a2}', '\u{ffe0}'),   // The cent sign.
    ('\u{a3}', '\u{ffe1}'),   // The pound sign.
    ('\u{ac}', '\u{ffe2}'),   // The not sign.
];

/// How text becomes the bytes of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Shift_JIS for KIF, KI2 and BOD, unless that would lose a character. Everything else is UTF-8.
    #[default]
    Customary,
    /// UTF-8, as in `.kifu` and `.ki2u` files.
    Utf8,
}

/// The contents of a record's file, and the extension that it must have. Other programs take the encoding from
/// the extension, so they cannot open UTF-8 that is named `.kif`.
///
/// ```
/// use yomisuji_record::{Encoding, Format, Record};
///
/// let extension = |text: &str| text.parse::<Record>().unwrap().to_file(Format::Kif, Encoding::Customary).extension;
/// assert_eq!(extension("先手：吉田\n▲７六歩\n*10〜20手の定跡"), "kif");
/// assert_eq!(extension("先手：𠮷田\n▲７六歩"), "kifu");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordFile {
    /// The file's extension, without the dot. It is `kifu` or `ki2u` for KIF or KI2 in UTF-8.
    pub extension: &'static str,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl RecordFile {
    /// The file that holds `text`, which is one or more records in `format`. Kakinoki's formats get CRLF, and KIF
    /// a first line that names the encoding.
    pub fn new(text: &str, format: Format, encoding: Encoding) -> RecordFile {
        let utf8_extension = match format {
            Format::Kif => "kifu",
            Format::Ki2 => "ki2u",
            Format::Bod => format.extension(),
            _ => return RecordFile { extension: format.extension(), bytes: text.into() },
        };
        let text = text.replace('\n', "\r\n");
        let shift_jis = if encoding == Encoding::Customary { to_shift_jis(&text) } else { None };
        let (name, extension, bytes) = match shift_jis {
            Some(bytes) => ("Shift_JIS", format.extension(), bytes),
            None => ("UTF-8", utf8_extension, text.into_bytes()),
        };
        // json-kifu-format refuses a KI2 that begins with such a line.
        let declaration = if format == Format::Kif {
            format!("#KIF version=2.0 encoding={name}\r\n")
        } else {
            String::new()
        };
        RecordFile { extension, bytes: [declaration.into_bytes(), bytes].concat() }
    }
}

impl Record {
    /// The record as a file, with the extension that its encoding calls for.
    pub fn to_file(&self, format: Format, encoding: Encoding) -> RecordFile {
        RecordFile::new(&self.write(format), format, encoding)
    }

    /// The bytes of [`to_file`](Self::to_file), for a file whose name is already chosen.
    pub fn to_bytes(&self, format: Format, encoding: Encoding) -> Vec<u8> {
        self.to_file(format, encoding).bytes
    }
}

/// The text in Shift_JIS, if that has all its characters.
fn to_shift_jis(text: &str) -> Option<Vec<u8>> {
    let as_windows_has_it = |c| TWINS.iter().find(|twins| twins.0 == c).map_or(c, |twins| twins.1);
    let text: String = text.chars().map(as_windows_has_it).collect();
    let bytes = SHIFT_JIS.encode(&text).0;
    // The encoder's own flag misses the characters that it swaps for another, such as `¥` for `\`.
    (SHIFT_JIS.decode(&bytes).0 == text).then(|| bytes.into_owned())
}
