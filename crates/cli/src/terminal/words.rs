//! The language of the terminal, and the commands' messages in it. They are the Fluent files in `locales/`.

use std::fmt::Display;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use yomisuji_review::{Language, Words};

const ENGLISH: [&str; 6] = [
    include_str!("../../locales/en/book.ftl"),
    include_str!("../../locales/en/network.ftl"),
    include_str!("../../locales/en/review.ftl"),
    include_str!("../../locales/en/commands.ftl"),
    include_str!("../../locales/en/convert.ftl"),
    include_str!("../../locales/en/mate.ftl"),
];
/// English has no `usage.ftl`: its help is the doc comments, and its usage errors are clap's.
const JAPANESE: [&str; 7] = [
    include_str!("../../locales/ja/book.ftl"),
    include_str!("../../locales/ja/network.ftl"),
    include_str!("../../locales/ja/review.ftl"),
    include_str!("../../locales/ja/commands.ftl"),
    include_str!("../../locales/ja/convert.ftl"),
    include_str!("../../locales/ja/mate.ftl"),
    include_str!("../../locales/ja/usage.ftl"),
];

/// Reads `--lang`, for clap's checks. Its value is taken ahead of clap, whose help and errors depend on it.
pub fn languages() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.iter().map(|language| language.code()))
        .map(|code| Language::of_locale(&code).unwrap_or_default())
}

/// The review's words, and the commands' own.
pub fn words() -> &'static Words {
    static WORDS: LazyLock<Words> = LazyLock::new(|| words_in(language()));
    &WORDS
}

/// A message in the terminal's language.
pub fn message(id: &str, args: &[(&str, &dyn Display)]) -> String {
    words().format(id, args)
}

pub fn words_in(language: Language) -> Words {
    let files: &[&str] = if language == Language::Japanese { &JAPANESE } else { &ENGLISH };
    files.iter().fold(Words::new(language), |words, file| words.with(file))
}

fn language() -> Language {
    let args: Vec<String> = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()).collect();
    let options = args.split(|arg| arg == "--").next().unwrap_or_default();
    let chosen = options.iter().enumerate().find_map(|(index, arg)| match arg.as_str() {
        "--lang" => options.get(index + 1).cloned(),
        _ => arg.strip_prefix("--lang=").map(str::to_owned),
    });
    chosen.or_else(sys_locale::get_locale).as_deref().and_then(Language::of_locale).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_message() {
        let is_shared = |id: &String| !id.starts_with("help-") && !id.starts_with("usage-");
        let ids = |language| Vec::from_iter(words_in(language).templates().into_keys().filter(is_shared));
        Language::ALL.iter().for_each(|&language| assert_eq!(ids(language), ids(Language::English)));
    }
}
