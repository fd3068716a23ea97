//! From the bytes of a file to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS};

/// How many bytes the encoding is judged by.
const SAMPLE_SIZE: usize = 512;
/// The starts of the lines that declare an encoding, in KIF, KI2 and CSA.
const DECLARATIONS: [&str; 4] = ["#KIF ", "#KI2 ", "'CSA encoding", "'encoding"];

/// That some bytes of a file were not text in its encoding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damage {
    /// The name of the encoding, if the file itself declares it.
    pub(crate) declared: Option<&'static str>,
}

/// The text, in the encoding of its byte-order mark, or else of its declaration, or else of the detector's guess.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<Damage>) {
    let declared = declared(bytes);
    let (text, used, is_damaged) = declared.unwrap_or_else(|| guess(bytes)).decode(bytes);
    let declared = declared.filter(|&declared| declared == used).map(Encoding::name);
    (text, is_damaged.then_some(Damage { declared }))
}

/// Whether a line is one that declares an encoding.
pub(crate) fn is_declaration(line: &str) -> bool {
    DECLARATIONS.iter().any(|start| line.starts_with(start))
}

/// A declaration belongs on the first line, but a title or a version may have been put above it.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let lines = bytes[..bytes.len().min(SAMPLE_SIZE)].split(|byte| matches!(byte, b'\n' | b'\r'));
    let mut lines = lines.filter_map(|line| str::from_utf8(line).ok()).map(str::trim);
    let (_, after) = lines.find(|line| is_declaration(line))?.split_once("encoding")?;
    let label = after.split([' ', '\t', '=', ':', '"', '\'']).find(|word| !word.is_empty())?;
    // Microsoft's name for Shift_JIS is not one of the web's labels.
    let named = label.eq_ignore_ascii_case("cp932").then_some(SHIFT_JIS);
    // A line that reads as ASCII is not in UTF-16, whatever it says.
    named.or(Encoding::for_label(label.as_bytes())).filter(|&named| named == named.output_encoding())
}

/// The first text that is not ASCII tells the encoding, and to judge a whole file takes longer than to read it.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample = lines.flat_map(|line| line.iter().copied().skip_while(u8::is_ascii)).take(SAMPLE_SIZE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample.collect::<Vec<u8>>(), false);
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
}
