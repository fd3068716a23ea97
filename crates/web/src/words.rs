//! The site's words: the review's, and its own.

use std::collections::BTreeMap;
use std::error::Error;

use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_review::{Language, Words};

use crate::json;

pub fn language(code: &str) -> Language {
    Language::of_locale(code).unwrap_or_default()
}

pub fn words(language: Language) -> Words {
    Words::new(language).with(match language {
        Language::Japanese => include_str!("../locales/ja.ftl"),
        Language::English => include_str!("../locales/en.ftl"),
    })
}

/// An error in the language of `words`.
pub fn explain(error: &(dyn Error + 'static), words: &Words) -> String {
    if error.is::<serde_json::Error>() {
        return words.format("malformed", &[("message", &error)]);
    }
    yomisuji_words::explain(error, words.language()).unwrap_or_else(|| error.to_string())
}

/// Every message of every language. The build puts them into the site's script.
#[wasm_bindgen]
pub fn messages() -> String {
    let messages = Language::ALL.iter().map(|&language| (language.code(), words(language).templates()));
    json::write(&BTreeMap::from_iter(messages))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_message() {
        let ids = |language| Vec::from_iter(words(language).templates().into_keys());
        Language::ALL.iter().for_each(|&language| assert_eq!(ids(language), ids(Language::English)));
    }
}
