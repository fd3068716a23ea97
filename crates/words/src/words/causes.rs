//! Errors in the reader's language.
//!
//! The libraries' errors are English text, and JSON carries them as they are. So, as in gettext, the English is the
//! key: `en-causes.ftl` has the wording of each, and one that is not there is shown in English.

use std::fmt::Display;

use super::Words;

/// The arguments that hold wording of their own.
const NESTED: [&str; 3] = ["cause", "side", "other"];

impl Words {
    /// The text of an error in this language, if it fits a message of `english` whose id starts with `cause-`. The
    /// crate's messages have the errors of positions and records. It is for the binary and the site, and not stable.
    #[doc(hidden)]
    pub fn translate(&self, error: &str, english: &Words) -> String {
        let ids = english.ids.iter().filter(|id| id.starts_with("cause-"));
        let wordings = Vec::from_iter(ids.map(|id| (id, english.get(id))));
        let fits =
            wordings.iter().filter_map(|(id, wording)| Some((id, wording, arguments(wording, error)?)));
        // `line 3: {$cause}` encloses `{$side} has two kings`. Among equals, the wording that says most is meant.
        let best = fits.max_by_key(|(_, wording, _)| (!wording.starts_with('{'), wording.len()));
        let Some((id, _, arguments)) = best else { return error.to_owned() };
        let value = |name, text: &str| {
            if NESTED.contains(&name) { self.translate(text, english) } else { text.to_owned() }
        };
        let values = Vec::from_iter(arguments.into_iter().map(|(name, text)| (name, value(name, text))));
        self.format(id, &Vec::from_iter(values.iter().map(|(name, value)| (*name, value as &dyn Display))))
    }
}

/// What stands in `text` for each `{$name}` of `wording`, if the rest is the same.
fn arguments<'a>(wording: &'a str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut parts = wording.split("{$").peekable();
    let (mut rest, mut found) = (text.strip_prefix(parts.next()?)?, Vec::new());
    while let Some(part) = parts.next() {
        let (name, after) = part.split_once('}')?;
        let value;
        (value, rest) =
            if parts.peek().is_some() { rest.split_once(after)? } else { (rest.strip_suffix(after)?, "") };
        found.push((name, value));
    }
    rest.is_empty().then_some(found)
}

#[cfg(test)]
mod tests {
    use crate::{Language, Words};

    #[test]
    fn what_is_not_known_is_kept() {
        let english = Words::new(Language::English).with("cause-line = line { $line }: { $cause }");
        let japanese = Words::new(Language::Japanese).with("cause-line = { $line }行目: { $cause }");
        assert_eq!(japanese.translate("line 7: something {$new}", &english), "7行目: something {$new}");
    }
}
