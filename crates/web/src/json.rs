//! What crosses to JavaScript: JSON, and errors as text.

use std::collections::BTreeMap;
use std::error::Error;

use serde::{Deserialize, Serialize};
use yomisuji_words::Language;

use crate::words::{explain, words};

pub type Result<T> = std::result::Result<T, String>;

/// An error as JSON with its text in every language, for a function that is not told the reader's. The site's
/// `causeOf` picks one.
pub fn text(error: impl Error + 'static) -> String {
    let texts = Language::ALL.iter().map(|&language| (language.code(), explain(&error, &words(language))));
    write(&BTreeMap::from_iter(texts))
}

pub fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(text)
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// Some JSON that a test has been given.
#[cfg(test)]
pub fn parsed(json: Result<String>) -> serde_json::Value {
    read(&json.unwrap()).unwrap()
}
