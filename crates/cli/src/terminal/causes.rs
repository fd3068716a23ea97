//! Errors in the terminal's language.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::sync::LazyLock;

use yomisuji_review::{Language, Words};

use super::words::{message, words, words_in};

static ENGLISH: LazyLock<Words> = LazyLock::new(|| words_in(Language::English));

/// One error, without its sources.
pub fn describe(error: &(dyn Error + 'static)) -> String {
    if let Some(error) = error.downcast_ref() {
        return crate::output::describe(error);
    }
    if let Some(text) = yomisuji_words::explain(error, words().language()) {
        return text;
    }
    match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::NotFound) => message("no-such-file", &[]),
        Some(ErrorKind::PermissionDenied) => message("permission-denied", &[]),
        Some(ErrorKind::IsADirectory) => message("is-a-folder", &[]),
        _ => translate(&error.to_string()),
    }
}

/// English text that the files of causes know, in the terminal's language.
pub fn translate(text: &str) -> String {
    words().translate(text, &ENGLISH)
}

/// An error and its sources.
pub fn describe_all(error: &anyhow::Error) -> String {
    Vec::from_iter(error.chain().map(describe)).join(": ")
}
