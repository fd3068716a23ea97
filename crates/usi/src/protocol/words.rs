//! Reading and writing the words of a line.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

/// How USI writes a text that has no characters.
const EMPTY: &str = "<empty>";

/// The part of a line that is still to be read.
pub(super) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Words<'a> {
        Words(text.trim())
    }

    /// All that is left, with its inner spaces as they were.
    pub(super) fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }

    pub(super) fn peek(&self) -> Option<&'a str> {
        self.0.split_whitespace().next()
    }

    /// Takes the next word only if `read` accepts it.
    pub(super) fn read<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        read(self.peek()?).inspect(|_| _ = self.next())
    }

    /// Takes the next word only if it is a `T`.
    pub(super) fn parse<T: FromStr>(&mut self) -> Option<T> {
        self.read(|word| word.parse().ok())
    }

    /// Takes the next word only if it is this one.
    pub(super) fn skip_word(&mut self, keyword: &str) -> bool {
        self.read(|word| (word == keyword).then_some(())).is_some()
    }

    /// Takes the text up to the first of some keywords, or to the end.
    pub(super) fn until(&mut self, keywords: &[&str]) -> &'a str {
        let start = self.0;
        while self.peek().is_some_and(|word| !keywords.contains(&word)) {
            self.next();
        }
        start[..start.len() - self.0.len()].trim_end()
    }

    /// Takes a number of milliseconds, which may be negative or have a fraction. One of over thirty years
    /// is as good as any longer.
    pub(super) fn milliseconds(&mut self) -> Option<f64> {
        // Rust reads the word `infinity` as a number.
        self.read(|word| word.parse().ok().filter(|time: &f64| time.is_finite()))
            .map(|time| time.clamp(-1e12, 1e12))
    }

    /// Takes a number of milliseconds. A negative time is no time.
    pub(super) fn duration(&mut self) -> Option<Duration> {
        self.milliseconds().map(|time| Duration::from_micros((time * 1000.0) as u64))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let word = self.peek()?;
        self.0 = self.0[word.len()..].trim_start();
        Some(word)
    }
}

pub(super) fn read_value(text: &str) -> String {
    if text == EMPTY { String::new() } else { text.to_owned() }
}

/// A value as it is sent.
pub(super) fn show_value(text: &str) -> String {
    if text.is_empty() { EMPTY.to_owned() } else { one_line(text) }
}

/// A text that cannot end its line, and so pass for a second message.
pub(super) fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}

/// Writes ` keyword value`, if there is a value.
pub(super) fn write_field(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    value: Option<impl Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {keyword} {value}"))
}

/// Writes ` keyword item item`, if there are items.
pub(super) fn write_list(f: &mut fmt::Formatter<'_>, keyword: &str, items: &[impl Display]) -> fmt::Result {
    write_field(f, keyword, items.first())?;
    items.iter().skip(1).try_for_each(|item| write!(f, " {item}"))
}
