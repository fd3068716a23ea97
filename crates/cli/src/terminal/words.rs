//! The language of the terminal, and the commands' messages in it.
//!
//! To join, a command flattens [`LangArgs`] into its arguments, uses [`help`] and [`help_template`], and adds its
//! messages to each Fluent file beside this one.

use std::fmt::Display;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, Resettable, StyledStr, TypedValueParser};
use yomisuji_review::{Language, Words};

/// The choice of a language. It is read ahead of the other arguments, since their help and errors depend on it.
#[derive(clap::Args)]
pub struct LangArgs {
    /// The language of the text [default: that of the system]
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, value_parser = languages())]
    lang: Option<Language>,
}

fn languages() -> impl TypedValueParser<Value = Language> {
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

/// Gives an argument the help `COMMAND-help-ARGUMENT`, if the language has it. English is in the doc comments.
pub fn help(command: &str) -> impl Fn(clap::Arg) -> clap::Arg {
    move |arg| match format!("{command}-help-{}", arg.get_id().as_str().replace('_', "-")) {
        id if words().has(&id) => arg.help(words().get(&id)),
        _ => arg,
    }
}

/// The frame of a command's help, if the language has `COMMAND-help-about`. Else it is clap's own.
pub fn help_template(command: &str) -> Resettable<StyledStr> {
    let about = format!("{command}-help-about");
    let template = || message("any-help-template", &[("about", &words().get(&about))]).into();
    words().has(&about).then(template).into()
}

fn words_in(language: Language) -> Words {
    Words::new(language).with(match language {
        Language::Japanese => include_str!("ja.ftl"),
        _ => include_str!("en.ftl"),
    })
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
        let ids = |language| {
            Vec::from_iter(words_in(language).templates().into_keys().filter(|id| !id.contains("-help-")))
        };
        Language::ALL.iter().for_each(|&language| assert_eq!(ids(language), ids(Language::English)));
    }
}
