//! Text in JSON, which is the same whatever the reader's language, and so holds both.

use serde::{Deserialize, Serialize};
use yomisuji_words::{Language, Words};

/// A sentence or a name, in English and in Japanese.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) text_ja: String,
}

impl Text {
    /// A record's own words, which are not translated.
    pub(crate) fn quoted(text: &str) -> Text {
        Text { text: text.to_owned(), text_ja: text.to_owned() }
    }

    pub(crate) fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.text,
            Language::Japanese => &self.text_ja,
        }
    }
}

/// The words of both languages.
pub(crate) struct Bilingual([Words; 2]);

impl Bilingual {
    pub(crate) fn new() -> Bilingual {
        Bilingual([Language::English, Language::Japanese].map(Words::new))
    }

    pub(crate) fn text(&self, say: impl Fn(&Words) -> String) -> Text {
        let [text, text_ja] = self.0.each_ref().map(say);
        Text { text, text_ja }
    }
}
