//! From the bytes of a file to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

/// How many bytes the encoding is judged by.
const SAMPLE_SIZE: usize = 512;
/// The starts of the lines that declare an encoding, in KIF, KI2 and CSA.
const DECLARATIONS: [&str; 4] = ["#KIF ", "#KI2 ", "'CSA encoding", "'encoding"];

/// The text, and whether some bytes were not text. The encoding is that of a byte-order mark, or else the declared
/// one, or else the detector's guess. A file that was saved again in another encoding keeps its old declaration, so
/// one that the bytes rule out does not count.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let sample = sample(bytes);
    let encoding =
        declared(bytes).filter(|declared| can_be(declared, &sample)).unwrap_or_else(|| guess(&sample));
    let (text, _, is_damaged) = encoding.decode(bytes);
    (text, is_damaged)
}

/// Whether a line is one that declares an encoding.
pub(crate) fn is_declaration(line: &str) -> bool {
    DECLARATIONS.iter().any(|start| line.starts_with(start))
}

/// A declaration belongs on the first line, but a title or a version may have been put above it.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(SAMPLE_SIZE)];
    let before = &head[..memchr::memmem::find(head, b"encoding")?];
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    let line = head[start..].split(|byte| matches!(byte, b'\n' | b'\r')).next()?;
    let (_, after) =
        str::from_utf8(line).ok().filter(|line| is_declaration(line.trim()))?.split_once("encoding")?;
    let label = after.split([' ', '\t', '=', ':', '"', '\'']).find(|word| !word.is_empty())?;
    // Microsoft's name for Shift_JIS is not one of the web's labels.
    let named = label.eq_ignore_ascii_case("cp932").then_some(SHIFT_JIS);
    // A line that reads as ASCII is not in UTF-16, whatever it says.
    named.or(Encoding::for_label(label.as_bytes())).filter(|&named| named == named.output_encoding())
}

/// The first text that is not ASCII. It tells the encoding, and to judge a whole file takes longer than to read it.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let (mut sample, mut rest) = (Vec::new(), bytes);
    while sample.len() < SAMPLE_SIZE && !rest.is_empty() {
        let start = &rest[Encoding::ascii_valid_up_to(rest)..];
        let line;
        (line, rest) = start.split_at(memchr::memchr(b'\n', start).map_or(start.len(), |end| end + 1));
        sample.extend_from_slice(&line[..line.len().min(SAMPLE_SIZE - sample.len())]);
    }
    sample
}

/// Whether a sample, which may end within a character, is text in an encoding. Japanese in UTF-8 is often valid
/// Shift_JIS too, by chance. The other way round, chance gives one character, as from `莉子`, but hardly a word.
fn can_be(encoding: &'static Encoding, sample: &[u8]) -> bool {
    let is_valid = |encoding: &'static Encoding| {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let (_, _, _, is_damaged) = decoder.decode_to_utf16(sample, &mut [0; 2 * SAMPLE_SIZE], false);
        !is_damaged
    };
    let has_two_long_characters = sample.windows(4).any(|bytes| bytes[0] >= 0xE0 && bytes[3] >= 0xE0);
    if has_two_long_characters && is_valid(UTF_8) { encoding == UTF_8 } else { is_valid(encoding) }
}

fn guess(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
}
