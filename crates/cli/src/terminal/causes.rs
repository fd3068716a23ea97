//! Errors in the terminal's language.

use std::error::Error;
use std::fmt::{self, Display};
use std::sync::LazyLock;

use yomisuji_words::{Language, Words, explain};

use super::words::{words, words_in};
use crate::{input, output};

static ENGLISH: LazyLock<Words> = LazyLock::new(|| words_in(Language::English));

/// An error of the binary's own: the id of a message, and its arguments. Like the libraries' errors it displays in
/// English, as JSON needs, and [`describe`] gives it in the terminal's language.
#[derive(Debug)]
pub struct Refusal {
    id: &'static str,
    args: Vec<(&'static str, String)>,
}

impl Refusal {
    pub fn new(id: &'static str, args: &[(&'static str, &dyn Display)]) -> Refusal {
        Refusal { id, args: args.iter().map(|&(name, value)| (name, value.to_string())).collect() }
    }

    fn text(&self, words: &Words) -> String {
        words.format(self.id, &Vec::from_iter(self.args.iter().map(|(name, value)| (*name, value as _))))
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&ENGLISH))
    }
}

impl Error for Refusal {}

/// The text of an error without its sources, if its type is one that is worded.
pub fn describe_typed(error: &(dyn Error + 'static)) -> Option<String> {
    let own = error.downcast_ref::<Refusal>().map(|refusal| refusal.text(words()));
    own.or_else(|| error.downcast_ref().map(output::describe)).or_else(|| explain(error, words().language()))
}

/// The text of an error without its sources. An error of no known type is a message that is worded already, or the
/// name of an input.
pub fn describe(error: &(dyn Error + 'static)) -> String {
    describe_typed(error).unwrap_or_else(|| input::shown(&error.to_string()))
}

/// The text of an error and of its sources.
pub fn describe_all(error: &anyhow::Error) -> String {
    Vec::from_iter(error.chain().map(describe)).join(": ")
}
