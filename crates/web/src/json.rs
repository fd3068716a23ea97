//! What crosses to JavaScript: JSON. An error is JSON too, with its text in every language.

use std::error::Error;

use serde::{Deserialize, Serialize};
use yomisuji_words::explain;

use crate::words::{by_language, words};

pub type Result<T> = std::result::Result<T, String>;

/// An error as JSON, with its text in every language. The site's `causeOf` picks the reader's.
pub fn text(error: impl Error + 'static) -> String {
    write(&by_language(|language| explain(&error, language).unwrap_or_else(|| error.to_string())))
}

pub fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        write(&by_language(|language| words(language).format("malformed", &[("message", &error)])))
    })
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// Some JSON that a test has been given.
#[cfg(test)]
pub fn parsed(json: Result<String>) -> serde_json::Value {
    read(&json.unwrap()).unwrap()
}
