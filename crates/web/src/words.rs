//! The site's words: the review's, and its own.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_review::{Language, Words};

use crate::json;

pub fn words(language: Language) -> Words {
    Words::new(language).with(match language {
        Language::Japanese => include_str!("../locales/ja.ftl"),
        Language::English => include_str!("../locales/en.ftl"),
    })
}

/// A value for each language, by the language's code.
pub fn by_language<T>(value: impl Fn(Language) -> T) -> BTreeMap<&'static str, T> {
    Language::ALL.iter().map(|&language| (language.code(), value(language))).collect()
}

/// Every message of every language. The build puts them into the site's script.
#[wasm_bindgen]
pub fn messages() -> String {
    json::write(&by_language(|language| words(language).templates()))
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
