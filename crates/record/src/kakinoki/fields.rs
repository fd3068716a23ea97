//! Several headers on one line, as web pages and chat have them: `先手: A / 後手: B`.

use super::header::is_handicap_key;
use super::kind::{Entry, Kind};
use crate::notation::names::side_of;
use crate::record::{NOTE_KEY, side_of_key};

/// The keys that may follow another header, besides the players' and the handicap's. Any word may be a key at the
/// start of a line, but within one it is more likely a part of the value.
const KEYS: [&str; 20] = [
    "開始日時",
    "終了日時",
    "対局日",
    "日時",
    "棋戦",
    "戦型",
    "表題",
    "持ち時間",
    "持時間",
    "秒読み",
    "消費時間",
    "場所",
    "掲載",
    "備考",
    "作品名",
    "作品番号",
    "作者",
    "発表誌",
    "発表年月",
    "出典",
];

/// The keys whose values say something of each player, as `消費時間：76手 先手：10分 後手：9分` does.
const KEYS_BY_PLAYER: [&str; 5] = ["戦型", "消費時間", "持ち時間", "持時間", "秒読み"];

/// The ends of the names of strategies that no player's name has.
const STRATEGY_ENDS: [&str; 11] =
    ["飛車", "三間", "四間", "矢倉", "穴熊", "雁木", "美濃", "棒銀", "腰掛け銀", "戦法", "囲い"];

/// Whether a value starts with words that are a time and nothing else. `残り3時間20分` and `3時間59分（1分将棋）` do,
/// but the name `水匠 1秒` does not.
pub(super) fn is_time(value: &str) -> bool {
    let is_other_letter =
        |c: char| c.is_alphabetic() && !"時間分秒残り各約計消費使用考慮持ち読み切れ負け将棋手".contains(c);
    // The word that has the first such letter begins a remark.
    let time = value
        .split_once(is_other_letter)
        .map_or(value, |(before, _)| before.trim_end_matches(char::is_alphanumeric));
    time.contains(char::is_numeric) && time.contains(['時', '分', '秒', ':', '：'])
}

/// The entries of a game, with each header as one of its own.
pub(super) fn separate(entries: Vec<Entry<'_>>) -> Vec<Entry<'_>> {
    let is_crowded =
        |entry: &Entry| matches!(entry.kind, Kind::Field(key, value) if split(key, value, &[]).is_some());
    if !entries.iter().any(is_crowded) {
        return entries;
    }
    let taken = known_keys(entries.iter().filter_map(|entry| match entry.kind {
        Kind::Field(key, _) => Some(key),
        _ => None,
    }));
    let mut separated = Vec::new();
    for mut entry in entries {
        while let Kind::Field(key, value) = entry.kind
            && let Some((value, next)) = split(key, value, &taken)
        {
            separated.push(Entry { kind: Kind::Field(key, value), ..entry });
            entry.kind = next;
        }
        separated.push(entry);
    }
    separated
}

/// The `keys` that [`split`] looks for, without repeats.
pub(super) fn known_keys<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut known: Vec<&str> = keys.filter(|key| is_known(key)).collect();
    known.sort_unstable();
    known.dedup();
    known
}

fn is_known(key: &str) -> bool {
    side_of_key(key).is_some() || is_handicap_key(key) || KEYS.contains(&key)
}

/// A header's own value, and the header that follows it on its line, if one does. A key that is `taken` has a line
/// of its own, so here it is only a word, as in `持ち時間：10分 後手：5分`.
pub(super) fn split<'a>(key: &str, value: &'a str, taken: &[&str]) -> Option<(&'a str, Kind<'a>)> {
    if key == NOTE_KEY {
        return None;
    }
    let is_separator = |c: char| c.is_whitespace() || "/／|｜,，、;；・".contains(c) || side_of(c).is_some();
    let ends_word = |c| is_separator(c) || "）)".contains(c);
    let (mut word_start, mut is_by_player) = (0, false);
    for (at, colon) in value.match_indices(['：', ':']) {
        let before = value[std::mem::replace(&mut word_start, at)..at].trim_end();
        let next_key = before.rsplit(ends_word).next().unwrap_or_default();
        is_by_player |= next_key.contains(['（', '(']);
        if !is_known(next_key) || taken.contains(&next_key) {
            continue;
        }
        let (lead, rest) =
            (value[..at].trim_end().strip_suffix(next_key)?, value[at + colon.len()..].trim_start());
        let own = lead.trim_end_matches(is_separator);
        if KEYS_BY_PLAYER.contains(&key) && side_of_key(next_key).is_some() {
            let word = rest.split(ends_word).next().unwrap_or_default();
            let is_set_off = lead[own.len()..].contains(['/', '／', '|', '｜']);
            is_by_player = is_time(word)
                || STRATEGY_ENDS.iter().any(|end| word.ends_with(end))
                || !is_set_off && (is_by_player || own.is_empty());
            if is_by_player {
                continue;
            }
        }
        // `表題：先手：四間飛車` is one header, but names may be blank.
        if own.is_empty() && side_of_key(key).is_none() {
            return None;
        }
        let versus =
            [" -", " vs", " VS", " vs.", " 対", "　対"].iter().find_map(|word| own.strip_suffix(word));
        let own = versus.map_or(own, str::trim_end);
        return Some((own, Kind::Field(next_key, rest)));
    }
    None
}
