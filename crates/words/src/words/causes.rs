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
    use yomisuji_board::Position;
    use yomisuji_record::Record;

    use crate::{Language, Words};

    /// It fails when a library rewords one of these errors.
    #[test]
    fn the_libraries_errors_are_known() {
        let positions = [
            ("startpos moves 7g7f 3c3e", "2手目の 3c3e は指せません: その駒はそこへ動けません"),
            ("startpos moves 5e5d", "その升に手番側の駒がありません"),
            ("startpos moves P*5e", "その駒は持駒にありません"),
            ("startpos moves 7g7f+", "この手では成れません"),
            ("sfen 4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves P*5e", "二歩です"),
            ("sfen 4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*1a", "行き所のない駒になります"),
            ("sfen 4k4/4r4/9/9/9/9/9/9/4K4 b P 1 moves P*1e", "自玉に王手がかかります"),
            ("sfen 4k4/9/9/9/9/9/4P4/4P4/4K4 b - 1", "先手の歩が5筋に二枚あります（二歩）"),
            ("sfen 3kk4/9/9/9/9/9/9/9/4K4 b - 1", "後手の玉が二枚あります"),
            ("sfen 4k4/4R4/9/9/9/9/9/9/4K4 b - 1", "手番でない後手に王手がかかっています"),
            ("sfen 4k4/9/9/9/9/9/9/9/4K4 b 3R 1", "駒が多すぎます"),
        ];
        let records = [
            ("", "中身が空です"),
            ("shopping list\n", "棋譜ではないようです"),
            ("手合割：平手\n1 ７六歩(77)\n2 ３四\n", "3行目: 「"),
            ("▲７六歩 △３五歩 ▲２六歩", "1行目: 2手目の △３五歩 は反則ですが、指し手が続いています"),
            ("▲５八金", "「▲５八金」では、どの駒を動かすのか決まりません"),
            ("手合割：王落ち\n1 ７六歩(77)\n", "手合割「王落ち」"),
        ];
        let positions =
            positions.map(|(text, said)| (Position::from_usi(text).unwrap_err().to_string(), said));
        let records = records.map(|(text, said)| (text.parse::<Record>().unwrap_err().to_string(), said));
        let (english, japanese) = (Words::new(Language::English), Words::new(Language::Japanese));
        for (error, said) in positions.into_iter().chain(records) {
            let translation = japanese.translate(&error, &english);
            assert!(translation.contains(said) && !translation.contains(" is "), "{error}: {translation}");
            assert_eq!(english.translate(&error, &english), error);
        }
    }

    #[test]
    fn what_is_not_known_is_kept() {
        let (english, japanese) = (Words::new(Language::English), Words::new(Language::Japanese));
        assert_eq!(japanese.translate("line 7: something {$new}", &english), "7行目: something {$new}");
    }
}
