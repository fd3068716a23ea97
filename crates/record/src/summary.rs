//! Endings in Japanese: KIF's word, such as `投了`, and the summary, such as `まで76手で後手の勝ち`.

use yomisuji_board::{Color, Position};

use crate::clues::mentions_a_move;
use crate::notation::names::side_of;
use crate::notation::scanner::Scanner;
use crate::record::{PLAYER_KEYS, Record};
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

/// Takes a word that stands in place of a move.
pub(crate) fn take_word<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    scanner.attempt(|scanner| {
        let before = scanner.rest();
        WORDS.iter().find(|(_, words)| scanner.eat_word(words))?;
        scanner.eat_word(&["勝ち", "負け", "勝", "敗"]);
        (!scanner.rest().starts_with(char::is_alphabetic)).then(|| scanner.since(before))
    })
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
pub(crate) fn amend(termination: &mut Termination, summary: &str, position: &Position) {
    let said = read(summary, position).filter(|said| match said.reason {
        Reason::Unknown => termination.reason == Reason::Interruption || summary.contains("終局により"),
        reason => reason != termination.reason && find_reason(summary).is_some(),
    });
    if let Some(said) = said.filter(|_| termination.foul.is_none()) {
        (termination.reason, termination.winner) = (said.reason, said.winner);
    }
    termination.winner = named_winner(summary).or(termination.winner);
    termination.summary = Some(summary.to_owned());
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
fn words_of(summary: &str) -> &str {
    let mut scanner = Scanner::new(summary);
    scanner.eat_word(&["まで"]);
    scanner.skip_separators();
    scanner.number();
    scanner.eat_word(&["手で", "手"]);
    scanner.skip_separators();
    scanner.rest()
}

/// What a record calls the sides: `先手` and `後手`, or `下手` and `上手`.
#[derive(Clone, Copy)]
pub(crate) struct Titles([&'static str; 2]);

impl Titles {
    pub(crate) fn of(record: &Record) -> Titles {
        let is_handicap = record.starts_with_handicap()
            || record.headers().any(|(key, _)| PLAYER_KEYS.iter().any(|keys| keys[1] == key));
        Titles(PLAYER_KEYS.map(|keys| keys[usize::from(is_handicap)]))
    }
}

/// An ending as it is about to be written. A foul is written as a move before it, which passes the turn.
pub(crate) struct Closing<'a> {
    pub(crate) termination: &'a Termination,
    /// After the last legal move.
    pub(crate) position: &'a Position,
    /// The side to move, as other programs will see it.
    pub(crate) turn: Color,
    /// The number that a next move would have.
    pub(crate) number: u32,
    titles: Titles,
}

impl<'a> Closing<'a> {
    pub(crate) fn new(titles: Titles, termination: &'a Termination, position: &'a Position) -> Closing<'a> {
        let (has_foul, turn) = (termination.foul_move().is_some(), position.side_to_move());
        let turn = if has_foul { !turn } else { turn };

        Closing { termination, position, turn, number: position.move_number() + u32::from(has_foul), titles }
    }

    pub(crate) fn turn_wins(&self) -> bool {
        self.termination.winner == Some(self.turn)
    }

    /// KIF's word: the nearest that other programs know.
    pub(crate) fn word(&self) -> &'static str {
        let reason = match self.termination.reason {
            Reason::PerpetualCheck => Reason::IllegalMove,
            Reason::MoveLimit | Reason::Draw => Reason::Impasse,
            Reason::Unknown => Reason::Interruption,
            reason => reason,
        };
        reason.sided_name(self.turn_wins()).unwrap_or(reason.name())
    }

    /// The summary that must follow a word or code which by itself reads as `alone`, if one must.
    pub(crate) fn needed_summary(&self, alone: Option<Termination>) -> Option<String> {
        let is_enough = self.as_read(alone.clone()).is_some_and(|alone| alone.means(self.termination));
        (!is_enough).then(|| self.summary(alone))
    }

    /// The record's own summary if that reads back rightly after `alone`, and else one made here.
    pub(crate) fn summary(&self, alone: Option<Termination>) -> String {
        let reads_back = |summary: &&str| {
            let mut termination = self.as_read(alone);
            termination.iter_mut().for_each(|termination| amend(termination, summary, self.position));
            let termination = termination.or_else(|| read(summary, self.position));
            termination.is_some_and(|termination| termination.means(self.termination))
                && !mentions_a_move(summary)
        };
        let own = self.termination.summary().filter(reads_back).map(str::to_owned);
        own.unwrap_or_else(|| format!("まで{}手で{}", self.number - 1, self.phrase()))
    }

    /// What a reader has made of the ending before the summary: a foul outweighs the word after it.
    fn as_read(&self, alone: Option<Termination>) -> Option<Termination> {
        let by_foul = |_| Termination { winner: Some(self.turn), ..self.termination.clone() };
        self.termination.foul_move().map(by_foul).or(alone)
    }

    fn phrase(&self) -> String {
        let name = |color: Color| self.titles.0[color.index()];
        let reason = self.termination.reason;
        let Some(winner) = self.termination.winner.map(name) else { return reason.name().to_owned() };
        let is_usual = Termination::in_position(reason, self.position).means(self.termination);
        match reason {
            Reason::Resignation if is_usual => format!("{winner}の勝ち"),
            Reason::TimeUp => format!("時間切れにより{winner}の勝ち"),
            Reason::Declaration => format!("{winner}の入玉勝ち"),
            Reason::IllegalMove => format!("{}の{}", name(self.turn), self.word()),
            Reason::PerpetualCheck => format!("{}により{}の{}", reason.name(), name(self.turn), self.word()),
            Reason::Forfeit => self.word().to_owned(),
            _ if is_usual => reason.name().to_owned(),
            _ => format!("{}により{winner}の勝ち", reason.name()),
        }
    }
}
