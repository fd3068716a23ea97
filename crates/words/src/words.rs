//! What reports say, in each language. The messages are [Fluent](https://projectfluent.org) files in `locales/`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

/// A language that reports come in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// English, whose code is `en`.
    #[default]
    English,
    /// Japanese, whose code is `ja`.
    Japanese,
}

impl Language {
    /// Every language.
    pub const ALL: &[Language] = &[Language::English, Language::Japanese];

    /// The language of a locale such as `ja`, `ja-JP` or `ja_JP.UTF-8`, if reports come in it.
    pub fn of_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.']).next()?;
        Language::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// The language's two-letter code, such as `ja`.
    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Japanese => "ja",
        }
    }

    fn messages(self) -> [&'static str; 2] {
        match self {
            Language::English => {
                [include_str!("../locales/en/review.ftl"), include_str!("../locales/en/coach.ftl")]
            }
            Language::Japanese => {
                [include_str!("../locales/ja/review.ftl"), include_str!("../locales/ja/coach.ftl")]
            }
        }
    }
}

/// The messages of one language. A program can add its own, and so speak of shogi in the same words.
///
/// ```
/// use yomisuji_words::{Language, Words};
///
/// let words = Words::new(Language::Japanese).with("greeting = { $name }さんは{ side-black }です");
/// assert_eq!(words.format("greeting", &[("name", &"甲")]), "甲さんは先手です");
/// assert_eq!(words.get("inaccuracy"), "疑問手");
/// ```
pub struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    ids: Vec<String>,
}

impl Words {
    /// The crate's own messages in `language`.
    pub fn new(language: Language) -> Words {
        let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
        // The marks that isolate right-to-left text would show in a terminal, and Shift_JIS has none.
        bundle.set_use_isolating(false);
        language.messages().into_iter().fold(Words { language, bundle, ids: Vec::new() }, Words::with)
    }

    /// Adds the messages of a Fluent file, in place of any with the same ids.
    ///
    /// # Panics
    /// If the file is malformed.
    #[must_use]
    pub fn with(mut self, fluent: &str) -> Words {
        let resource = FluentResource::try_new(fluent.to_owned())
            .unwrap_or_else(|(_, errors)| panic!("malformed messages: {errors:?}"));
        self.ids.extend(resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some(message.id.name.to_owned()),
            _ => None,
        }));
        self.bundle.add_resource_overriding(resource);
        self
    }

    /// The language of the messages.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Whether there is a message with this id.
    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    /// The message with this id, for a message that takes no arguments.
    pub fn get(&self, id: &str) -> String {
        self.format(id, &[])
    }

    /// The message with this id and these arguments, or the id itself if there is no such message.
    ///
    /// An argument named `count` is a number, and can choose a plural. An argument that is not given shows as `{$name}`.
    pub fn format(&self, id: &str, args: &[(&str, &dyn Display)]) -> String {
        let Some(pattern) = self.bundle.get_message(id).and_then(|message| message.value()) else {
            return id.to_owned();
        };
        let value = |name, text: String| match name {
            "count" => FluentValue::try_number(&text).into_owned(),
            _ => FluentValue::from(text),
        };
        let args: FluentArgs = args.iter().map(|&(name, arg)| (name, value(name, arg.to_string()))).collect();
        self.bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned()
    }

    /// Every message by its id, with a `{$name}` for each argument, as the scripts of the pages take them.
    pub fn templates(&self) -> BTreeMap<String, String> {
        self.ids.iter().map(|id| (id.clone(), self.get(id))).collect()
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Words").field("language", &self.language).finish_non_exhaustive()
    }
}
