//! What crosses to JavaScript: JSON, and errors as text.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, String>;

pub fn text(error: impl Display) -> String {
    error.to_string()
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
