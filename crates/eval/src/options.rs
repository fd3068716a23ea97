//! YaneuraOu's files of options: `eval_options.txt` beside a network, and `engine_options.txt` beside an engine.

use std::ops::RangeInclusive;

use encoding_rs::{SHIFT_JIS, UTF_8};
use thiserror::Error;

/// The most bytes that a file of options may have.
pub const MAX_BYTES: usize = 64 << 10;

/// The name and value of each option in a file, which may be in UTF-8, Shift_JIS or UTF-16 with a byte-order mark.
///
/// A line is `NAME VALUE`, `NAME=VALUE` or `option name NAME type TYPE default VALUE`. A line that does not start
/// with a letter is a comment, and so is the rest of a line from a `//` or a lone `#` after the value.
///
/// ```
/// let options = yomisuji_eval::options::read(b"# Mine\nFV_SCALE = 24 // as its author says\nBookDir my books");
/// assert_eq!(options, [("FV_SCALE".into(), "24".into()), ("BookDir".into(), "my books".into())]);
/// ```
pub fn read(bytes: &[u8]) -> Vec<(String, String)> {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { SHIFT_JIS };
    encoding.decode(bytes).0.split(['\r', '\n']).filter_map(read_line).collect()
}

fn read_line(line: &str) -> Option<(String, String)> {
    let line = Some(line.trim()).filter(|line| line.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let is_separator = |c: char| c == '=' || c.is_whitespace();
    let (name, rest) = line.split_once(is_separator).unwrap_or((line, ""));
    let rest = rest.trim_start_matches(is_separator);
    let mut comments = rest.match_indices(char::is_whitespace).filter(|&(at, _)| {
        rest[at..].split_whitespace().next().is_some_and(|word| word == "#" || word.starts_with("//"))
    });
    let value = comments.next().map_or(rest, |(at, _)| &rest[..at]);
    if name == "option" { read_declaration(value) } else { Some((name.to_owned(), value.to_owned())) }
}

/// Reads what follows `option`. A button has no default, and so sets nothing.
fn read_declaration(text: &str) -> Option<(String, String)> {
    let field = |key: &str, ends: &[&str]| {
        let mut words = text.split_whitespace();
        words.find(|&word| word == key)?;
        Some(Vec::from_iter(words.take_while(|word| !ends.contains(word))).join(" "))
    };
    Some((field("name", &["type", "default"])?, field("default", &["min", "max", "var", "<empty>"])?))
}

/// Why an option cannot be set.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option: {0}")]
    Unknown(String),
    /// The option does not take this value.
    #[error("{name} must be {expected}, not `{value}`")]
    Value {
        /// The option's name.
        name: String,
        /// The value that was refused.
        value: String,
        /// The values that the option takes.
        expected: Expected,
    },
}

/// The values that an option takes.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Expected {
    /// A whole number in this range.
    #[error("a whole number from {} to {}", .0.start(), .0.end())]
    Number(RangeInclusive<i64>),
    /// `true` or `false`.
    #[error("true or false")]
    Boolean,
    /// One of these words.
    #[error("one of {}", .0.join(", "))]
    Choice(Vec<String>),
    /// The name of a [`StackRule`](crate::StackRule).
    #[error("a way to choose a layer stack, such as k3k3, progress8, progress8ek or hand64_k3k3")]
    StackRule,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_whole_and_has_no_comment() {
        for (line, name, value) in [
            (&b"EvalDir //server/my networks # ours"[..], "EvalDir", "//server/my networks"),
            (b"BookFile=\x92\xE8\x90\xD5 #2.db", "BookFile", "定跡 #2.db"),
            (b"option name Skill Level type spin default 3 min 0 max 20", "Skill Level", "3"),
            (b"option name Kernel type combo default avx2 var auto var avx2", "Kernel", "avx2"),
            (b"option name BookFile type filename default <empty>", "BookFile", ""),
        ] {
            assert_eq!(read(line), [(name.into(), value.into())]);
        }
        assert_eq!(read(b"option name Clear Hash type button"), []);
    }
}
