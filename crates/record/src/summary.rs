//! Endings in Japanese: KIF's word, such as `投了`, and the summary, such as `まで76手で後手の勝ち`.

use yomisuji_board::{Color, Position};

use crate::notation::names::side_of;
use crate::notation::scanner::Scanner;
use crate::record::PLAYER_KEYS;
use crate::termination::{Reason, Termination};

/// The words that programs use. A word comes before those that it contains, or that a summary adds to it.
const WORDS: [(Reason, &[&str]); 17] = [
    (
        Reason::PerpetualCheck,
        &["連続王手の千日手", "連続王手千日手", "王手の千日手", "王手千日手", "連続王手"],
    ),
    (Reason::Disconnection, &["接続切れ", "回線切れ", "通信切れ", "通信切断", "切断"]),
    (Reason::TimeUp, &["時間切れ", "時間切", "切れ", "Time-up", "Time up", "Timeout"]),
    (Reason::IllegalMove, &["反則手", "反則", "二歩", "打ち歩詰め", "打歩詰", "王手放置"]),
    (Reason::MoveLimit, &["最大手数", "手数制限"]),
    (Reason::Repetition, &["千日手"]),
    (Reason::Impasse, &["持将棋"]),
    (Reason::Draw, &["裁定引分", "引き分け", "引分け", "引分"]),
    (Reason::Try, &["トライルール", "トライ"]),
    (Reason::Declaration, &["入玉宣言", "勝ち宣言", "入玉", "宣言"]),
    (Reason::Forfeit, &["不戦"]),
    (Reason::NoMate, &["不詰み", "不詰"]),
    (Reason::Checkmate, &["詰み", "詰め", "詰"]),
    (Reason::Resignation, &["投了"]),
    (Reason::SealedMove, &["封じ手"]),
    (Reason::Interruption, &["中断"]),
    (Reason::Unknown, &["終局"]),
];

const VERDICTS: [&str; 4] = ["勝ち", "負け", "勝", "敗"];

/// Takes a word that stands in place of a move.
pub(crate) fn take_word<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    scanner.attempt(|scanner| {
        let before = scanner.rest();
        WORDS.iter().find(|(_, words)| scanner.eat_word(words))?;
        scanner.eat_word(&VERDICTS);
        (!scanner.rest().starts_with(char::is_alphabetic)).then(|| scanner.since(before))
    })
}

/// Whether a remark is a summary, and so may change a result: it starts as `まで76手で` does, or it is `まで` and a
/// result alone. `まで読み切れなかった` and `までは先手の勝ち` are neither.
pub(crate) fn is_summary(remark: &str) -> bool {
    let Some(rest) = remark.strip_prefix("まで") else { return false };
    let mut scanner = Scanner::new(rest);
    scanner.skip_separators();
    let is_set_off = scanner.rest().len() < rest.len();
    let is_counted = scanner.attempt(|scanner| scanner.number().filter(|_| scanner.eat(&['手']))).is_some();
    if is_counted && (scanner.eat(&['で']) || !scanner.rest().starts_with(char::is_alphabetic)) {
        return true;
    }
    let words = scanner.rest().trim_end_matches(|c: char| !c.is_alphanumeric());
    let endings = || WORDS.iter().flat_map(|(_, words)| *words);
    let opens_as_result = words.starts_with(|c| side_of(c).is_some())
        || endings().chain(PLAYER_KEYS.as_flattened()).any(|word| words.starts_with(word));
    (is_counted || is_set_off || opens_as_result)
        && endings().chain(&VERDICTS).any(|word| words.ends_with(word))
}

/// The ending that a word or a summary tells of, or `None` if it only counts the moves.
pub(crate) fn read(text: &str, position: &Position) -> Option<Termination> {
    let (reason, said_of_turn) = match find_reason(text) {
        Some(found) => found,
        None if text.contains(['勝', '負']) => (Reason::Resignation, None),
        None if position.is_checkmate() => (Reason::Checkmate, None),
        None if words_of(text).is_empty() => return None,
        None => (Reason::Unknown, None),
    };
    let mut termination = Termination::in_position(reason, position);
    let turn = position.side_to_move();
    let implied = said_of_turn.map(|wins| if wins { turn } else { !turn });
    termination.winner = named_winner(text).or(implied).or(termination.winner);
    Some(termination)
}

/// Adds what a summary says to the word or code before it. A summary is the more exact, where it says anything.
/// One that would take away the result changes nothing, and the answer is then `false`.
pub(crate) fn amend(termination: &mut Termination, summary: &str, position: &Position) -> bool {
    let said = read(summary, position).filter(|said| match said.reason {
        Reason::Unknown => termination.reason == Reason::Interruption || summary.contains("終局により"),
        reason => reason != termination.reason && find_reason(summary).is_some(),
    });
    if said.as_ref().is_some_and(|said| termination.is_undone_by(said)) {
        return false;
    }
    if let Some(said) = said.filter(|_| termination.foul.is_none()) {
        (termination.reason, termination.winner) = (said.reason, said.winner);
    }
    termination.winner = named_winner(summary).or(termination.winner);
    termination.summary = Some(summary.to_owned());
    true
}

/// The reason, and whether the word says that the side to move wins, as `反則勝ち` does, or loses.
fn find_reason(text: &str) -> Option<(Reason, Option<bool>)> {
    let (reason, after) = WORDS.iter().find_map(|&(reason, words)| {
        Some((reason, words.iter().find_map(|word| text.split_once(word))?.1))
    })?;
    let wins = after.starts_with(['勝', '負', '敗']).then(|| after.starts_with('勝'));
    // A try wins by a move, so it is never the winner's turn.
    Some((reason, wins.filter(|_| reason != Reason::Try)))
}

/// The winner of `先手の勝ち`, `後手の反則負け` or `△投了`.
fn named_winner(text: &str) -> Option<Color> {
    let at = text.rfind(['勝', '負']).or_else(|| text.rfind("不戦敗")).or_else(|| text.rfind("投了"))?;
    let side_at = |(at, c): (usize, char)| {
        let is_named =
            |color: &Color| PLAYER_KEYS[color.index()].iter().any(|name| text[at..].starts_with(name));
        side_of(c).or_else(|| Color::ALL.into_iter().find(is_named))
    };
    let side = text[..at].char_indices().rev().find_map(side_at)?;
    Some(if text[at..].starts_with('勝') { side } else { !side })
}

/// A summary without its `まで76手で`.
pub(crate) fn words_of(summary: &str) -> &str {
    let mut scanner = Scanner::new(summary);
    scanner.eat_word(&["まで"]);
    scanner.skip_separators();
    scanner.number();
    scanner.eat_word(&["手で", "手"]);
    scanner.skip_separators();
    scanner.rest()
}
