//! A player's name without the rank or the rating that records add to it, and that changes from game to game.

/// The words that end a rank, after its number.
const RANKS: [&str; 8] = ["級", "段", "-dan", "-kyu", " dan", " kyu", "dan", "kyu"];
/// The titles that stand in place of a rank.
const TITLES: [&str; 8] = ["名人", "竜王", "王位", "王座", "棋王", "王将", "棋聖", "叡王"];

/// `yamada` for `yamada 3級`, `yamada初段`, `yamada(1250)` and `yamada（二段）`.
pub(super) fn name(written: &str) -> &str {
    let written = written.trim();
    let untitled = || TITLES.iter().find_map(|title| written.strip_suffix(title));
    let shorter = without_brackets(written).or_else(|| without_rank(written)).or_else(untitled);
    shorter.map(str::trim).filter(|rest| !rest.is_empty()).map_or(written, name)
}

/// What is the same in every spelling of a name: `藤井　猛 九段` and `藤井猛` are one player.
pub(super) fn key(written: &str) -> String {
    name(written).split_whitespace().collect()
}

fn without_brackets(text: &str) -> Option<&str> {
    let (rest, inside) = text.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    let is_rating = inside.trim_start_matches(['R', 'r']).chars().all(char::is_numeric);
    (is_rating || without_rank(inside) == Some("")).then_some(rest)
}

fn without_rank(text: &str) -> Option<&str> {
    let numbered = RANKS.iter().find_map(|rank| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(rank.len())?)?;
        end.eq_ignore_ascii_case(rank).then_some(rest)
    })?;
    // A name may end in a numeral too, as 一二三 does, so only one is taken.
    let rest = numbered.strip_suffix(|c| "初一二三四五六七八九十".contains(c));
    let rest = rest.unwrap_or_else(|| numbered.trim_end_matches(char::is_numeric));
    (rest != numbered).then(|| ["アマ", "女流"].iter().fold(rest, |rest, title| rest.trim_end_matches(title)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_or_a_rating_is_no_part_of_a_name() {
        let spellings = "yamada 3級|yamada　２級|yamada 30級|yamada初段|yamada アマ三段|yamada(1250)|yamada (R900)|\
            yamada（二段）|yamada 3-Dan|yamada 5 kyu|yamada 王位|yamada 二段(1700)";
        spellings.split('|').for_each(|written| assert_eq!(name(written), "yamada", "{written}"));
        assert_eq!(["加藤一二三九段", "加藤　一二三 九段"].map(key), ["加藤一二三"; 2]);
    }

    #[test]
    fn other_names_stay_whole() {
        for written in ["level7", "3級", "Jordan", "山田(東京)", "高級", "(12)"] {
            assert_eq!(name(written), written);
        }
    }
}
